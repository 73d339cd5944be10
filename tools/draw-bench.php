<?php

/**
 * Draws the timers table of docs/benchmarks.md as its chart: Chime beside the best peer, for each operation.
 *
 * Usage: php tools/draw-bench.php docs/benchmarks.md > docs/benchmarks.svg
 */

declare(strict_types=1);

const LEFT = 165;
const WIDTH = 480;
const BAR = 15;
const ROW = 42;

/** @return list<string> */
function cells(string $line): array
{
    return array_map(trim(...), explode('|', trim($line, '| ')));
}

function bar(int $y, float $share, string $colour, string $label): void
{
    printf('<rect x="%d" y="%d" width="%.1F" height="%d" fill="%s"/>', LEFT, $y, WIDTH * $share, BAR, $colour);
    printf('<text x="%.1F" y="%d">%s</text>' . "\n", LEFT + WIDTH * $share + 6, $y + 12, htmlspecialchars($label));
}

$lines = file($argv[1], FILE_IGNORE_NEW_LINES);
$names = array_slice(cells(current(preg_grep('/^\|.*ReactPHP/', $lines))), 1, -1);
$rows = array_map(cells(...), preg_grep('/^\| (arm|reset|arm\+stop|stop|fire), /', $lines));

printf('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" ', LEFT + WIDTH + 150, ROW * count($rows) + 14);
echo 'font-family="sans-serif" font-size="13" fill="#24292f"><rect width="100%" height="100%" fill="#fff"/>', "\n";
foreach (array_values($rows) as $index => $row) {
    $times = array_combine($names, array_map(floatval(...), str_replace(',', '', array_slice($row, 1, -1))));
    $chime = array_shift($times);
    $best = min($times);
    $peer = array_search($best, $times);
    $y = 12 + ROW * $index;
    printf('<text x="%d" y="%d" text-anchor="end">%s</text>', LEFT - 10, $y + 20, htmlspecialchars($row[0]));
    bar($y, $chime / max($chime, $best), '#1f6feb', sprintf('Chime, %.0F ns', $chime));
    bar($y + BAR + 1, $best / max($chime, $best), '#9aa4b1', sprintf('%s, %.0F ns', $peer, $best));
}
echo "</svg>\n";
