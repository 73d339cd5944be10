<?php
// What the manual's snippets leave to the reader.

final class App {
    function reloadFlags() {}
    function reportProgress() {}
    function respond() { return ''; }
}

function compileRoutes() { return ['/' => 'home']; }

function frankenphp_handle_request($handler) {
    static $left = 2;
    $handler();
    return --$left > 0;
}
