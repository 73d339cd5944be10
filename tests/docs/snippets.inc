<?php
// Writes each PHP block of the given pages into a folder, as NAME.php with the output that it shows in NAME.txt.
// A block shows its output in a comment after `echo`, or in comment lines at its end.

[, $folder] = $argv;
foreach (array_slice($argv, 2) as $page) {
    preg_match_all('/^```php\n(.*?)^```$/ms', file_get_contents($page), $blocks);
    foreach ($blocks[1] as $i => $code) {
        preg_match_all('~\becho .*; +// (.*)$~m', $code, $inline);
        preg_match('~(^// .*\n)*\z~m', $code, $closing);
        $name = "$folder/" . basename($page, '.md') . '-' . ($i + 1);
        file_put_contents("$name.php", str_starts_with($code, '<?php') ? $code : "<?php\n$code");
        file_put_contents("$name.txt", implode("\n", [...$inline[1], preg_replace('~^// ~m', '', $closing[0])]));
    }
}
