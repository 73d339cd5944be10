<?php
// What the generated programs call. An entry in the Ledger takes no jump and no call, so no interrupt can come between
// the entry and the event that it records.

final class Ledger {
    static $made = 0, $destroyed = 0, $tried = [], $finished = [], $used_dead = 0, $warnings = [];
    static $excused;  // how many destructors may be missing

    static function open($blocks) {
        self::$made = self::$destroyed = self::$used_dead = 0;
        self::$tried = self::$finished = array_fill(0, $blocks + 1, 0);
        self::$warnings = [];
        self::$excused = 0;
    }

    static function fault() {
        return match (true) {
            self::$tried !== self::$finished => 'try and finally counts differ in blocks '
                . json_encode(array_diff_assoc(self::$tried, self::$finished)) . ' '
                . json_encode(array_diff_assoc(self::$finished, self::$tried)),
            self::$made < self::$destroyed || self::$made > self::$destroyed + self::$excused
                => self::$made . ' objects made, ' . self::$destroyed . ' destroyed',
            self::$used_dead > 0 => 'an object was used or destroyed after its destructor',
            self::$warnings !== [] => 'warning: ' . self::$warnings[0],
            default => null,
        };
    }
}

final class Oops extends Exception {}

final class Probe implements ArrayAccess, IteratorAggregate, Countable, JsonSerializable {
    const NAME = 'probe';
    static $shared;
    public $dead = 0, $counter = 0, $link = null, $list = [];

    function __construct(public $text = '') {
        $this->text = $text ?: 'empty';
        Ledger::$made++;
    }
    function __destruct() {
        Ledger::$destroyed++;
        Ledger::$used_dead += $this->dead++;
        $this->text = same($this->text ?: 'x') . '!';
    }
    static function copy($probe) { return new Probe($probe->text); }
    function read($suffix = '') {
        Ledger::$used_dead += $this->dead;
        return $this->text . ($suffix ?: '.');
    }
    function self() { return $this; }
    function __toString() { return $this->read(); }
    function __get($name) { return $this->read($name); }
    function __set($name, $value) { $this->list[$name] = $value ?: 'unset'; }
    function __unset($name) { $this->list = $name ? [] : $this->list; }
    function __isset($name) { return $name === 'there' || isset($this->list[$name]); }
    function __call($name, $arguments) { return $name . implode(',', $arguments); }
    static function __callStatic($name, $arguments) { return $name . count($arguments); }
    function __invoke($x) { return $this->read("$x"); }
    function offsetExists($key): bool { return $key !== 'none' && $this->text; }
    function offsetGet($key): mixed { return $this->read("$key"); }
    function offsetSet($key, $value): void { $this->list[] = $value ?: $key; }
    function offsetUnset($key): void { $this->list = $key ? [] : $this->list; }
    function count(): int { return $this->text ? 2 : 0; }
    function jsonSerialize(): mixed { return [$this->read()]; }
    function getIterator(): Generator {
        yield $this->read('1');
        yield $this->read('2');
    }
}

final class Steps implements Iterator {
    private $at = 0;
    function __construct(private $value) {}
    function __serialize() { return [$this->value ?: 'none']; }
    function __unserialize($data) { $this->value = $data[0] ?: 'none'; }
    function rewind(): void { $this->at = 0; }
    function valid(): bool { return $this->at < 2 && $this->value; }
    function current(): mixed { return "$this->value"; }
    function key(): mixed { return "k$this->at"; }
    function next(): void { $this->at++; }
}

enum Suit: string {
    case Hearts = 'h';
    case Spades = 's';
}

eval(PHP_VERSION_ID < 80400 ? 'final class Hooked { function __construct(public $text) {} }' : 'final class Hooked {
    public $text { get => $this->text ?: "none"; set => $value ? "<$value>" : ""; }
    function __construct($text) { $this->text = $text; }
}');

final class Late {
    function __construct(public $text) {}
    function __clone() { $this->text = same($this->text ?: 'copy'); }
    function read($suffix) { return $this->text . $suffix; }
}

function lazy($text) {
    if (PHP_VERSION_ID < 80400) return new Late($text);
    return (new ReflectionClass(Late::class))->newLazyGhost(fn ($late) => $late->__construct($text ?: 'late'));
}

function fail(...$values) { throw new Oops(implode($values)); }
function recovered($x) {
    try {
        return "$x" . fail($x);
    } catch (Oops) {
        return $x;
    }
}
function same($x) { return $x; }
function three($x, $y = 'y', $z = 'z') { return "$x-$y-$z"; }
function typed(string $x, Stringable|string $y = new Probe('default')): string { return $x ? $y : $x; }
function many(...$all) { return implode('+', $all); }
function extra($x) { return $x ? implode('/', func_get_args()) : ''; }
function by_reference(&$x, $y) { return $x = substr("$y", -5); }
function &reference_to(&$x) { return $x; }

set_error_handler(function ($level, $message, $file, $line) {
    if (error_reporting() & $level) Ledger::$warnings[] = "$message on line $line";
});
