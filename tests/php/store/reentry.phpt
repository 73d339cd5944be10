--TEST--
Serialization hooks, and callbacks that interrupt them, may use the store
--INI--
error_reporting=E_ALL & ~E_DEPRECATED
--FILE--
<?php
require __DIR__ . '/store.inc';

class Meddler {
    static $hook;
    function __serialize() { (self::$hook)(); return []; }
    function __unserialize($data) { (self::$hook)(); }
}
Meddler::$hook = fn () => interrupted_by(function () use ($store) {
    $store->clear();
    $store->set('k', new ArrayObject([1]));
    $store->get('k');
});
$store->set('k', ['text', [new Meddler()], ['more']]);
show('read while replaced', $store->get('k'), get_class($store->get('k')));

Meddler::$hook = fn () => null;
$store->set('k', [new Meddler()]);
Meddler::$hook = fn () => throw new LogicException();
refusal('write', fn () => $store->set('k', new Meddler()));
refusal('read', fn () => $store->get('k'));

Meddler::$hook = function () use (&$slot) { $slot = new stdClass(); };
refusal('changed meanwhile', function () use ($store, &$slot) { $store->set('k', [new Meddler(), &$slot]); });

class Legacy implements Serializable {
    function serialize() { global $store; $store->set('in', [$GLOBALS['twice'], (object) [$GLOBALS['twice']]]); return ''; }
    function unserialize($data) { global $store; $GLOBALS['in'] = $store->get('in'); }
}
$twice = new stdClass();
unserialize(serialize([$twice, new Legacy()]));
show('inside Serializable', $in[0] === $in[1]->{0}, $in[0] instanceof stdClass);
?>
--EXPECT--
read while replaced: ["text",[{}],["more"]] "ArrayObject"
write: LogicException
read: LogicException
changed meanwhile: ValueError
inside Serializable: true true
