--TEST--
Every kind of callable works, again and again
--FILE--
<?php
use function Chime\{after, every, run};
require __DIR__ . '/../helpers.inc';

function plain() { echo "function\n"; }
class Subject {
    function method() { echo "method\n"; }
    static function fixed() { echo 'static ', static::class, "\n"; }
    function __invoke() { echo "invoke\n"; }
    function __call($name, $arguments) { echo "__call $name ", count($arguments), "\n"; }
    static function __callStatic($name, $arguments) { echo "__callStatic $name\n"; }
    private function hidden() { echo "private\n"; }
    function closure() { return $this->hidden(...); }
    function arm() { return after(0, [$this, 'hidden']); }
}
class Child extends Subject {}
function twice($timer) {
    run();
    $timer->reset();
    run();
}
foreach ([
    'plain', [new Subject(), 'method'], 'Subject::fixed', ['Child', 'fixed'], new Subject(),
    [new Subject(), 'magic'], (new Subject())->closed(...), 'Subject::conjured', (new Subject())->closure(),
] as $callable) {
    twice(after(0, $callable));
}
twice((new Subject())->arm());

$list = new SplQueue();
$list[] = 1;
after(0, [$list, 'pop'])->wait();
show('internal', count($list));

after(60, [new Subject(), 'never'])->stop();
after(60, [new Subject(), 'pending']);
echo get_debug_type(thrown(fn () => after(0, 'missing'))), "\n";
echo get_debug_type(thrown(fn () => every(-1, [new Subject(), 'refused']))), "\n";
?>
--EXPECT--
function
function
method
method
static Subject
static Subject
static Child
static Child
invoke
invoke
__call magic 0
__call magic 0
__call closed 0
__call closed 0
__callStatic conjured
__callStatic conjured
private
private
private
private
internal: 0
TypeError
ValueError
