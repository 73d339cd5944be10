--TEST--
exit() in a callback destructs no object that is still being constructed
--FILE--
<?php
require __DIR__ . '/../helpers.inc';

final class Named {
    function __construct(private $name, $work = null) { $work && $work(); }
    function __destruct() { echo 'destructed ', $this->name ?? 'with no name', "\n"; }
}

// Under a destructor, the frames are left behind and not unwound.
$whole = new Named('whole');
new OnDestruct(fn () => new Named('not begun', new Named('begun', fn () => interrupted_by(fn () => exit("exit\n")))));
?>
--EXPECT--
exit
destructed whole
