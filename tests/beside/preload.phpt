--TEST--
A preload script uses timers, timeouts and the store, and the first request starts clean
--EXTENSIONS--
posix
--FILE--
<?php
require __DIR__ . '/../php/helpers.inc';

$code = '
    $ticks = 0;
    echo json_encode([Chime\timers(), Chime\on_error(null), Chime\remaining()]), "\n";
    Chime\every(0.001, Preloaded::tick(...));
    while ($ticks < 3);
    try {
        Chime\timeout(0.002, "preloaded_work");
    } catch (Chime\TimeoutException) {
        $store = new Chime\ThreadStore();
        echo json_encode([$store->remember("rows", fn () => Preloaded::ROWS), count($store->get("object", [1]))]), "\n";
    }';
$settings = [
    ...(PHP_VERSION_ID < 80500 ? ['zend_extension=opcache'] : []),
    'opcache.enable_cli=1',
    'opcache.preload=' . __DIR__ . '/preload.inc',
    'opcache.preload_user=' . posix_getpwuid(posix_geteuid())['name'],
];
echo chime_php($code, $settings);
echo chime_php($code, [...$settings, 'opcache.jit=tracing', 'opcache.jit_buffer_size=16M']);
?>
--EXPECT--
preloaded
[[],null,null]
[{"a":[1,2.5,"three"]},1]
preloaded
[[],null,null]
[{"a":[1,2.5,"three"]},1]
