<?php

/**
 * Draws a trace as the SVG picture in docs/seeing.md: a row for each name, with its median lateness.
 *
 * Usage: php tools/draw-trace.php TRACE.json > docs/trace.svg
 */

declare(strict_types=1);

const LEFT = 190;
const WIDTH = 560;
const ROW = 34;
const COLOURS = ['callback' => '#1f6feb', 'timeout' => '#9aa4b1', 'steal' => '#bf5700'];

function text(float $x, float $y, string $text, string $anchor = 'start'): void
{
    printf('<text x="%.1F" y="%.1F" text-anchor="%s">%s</text>' . "\n", $x, $y, $anchor, htmlspecialchars($text));
}

$events = json_decode(file_get_contents($argv[1]), true, flags: JSON_THROW_ON_ERROR);
$spans = array_filter($events, fn (array $event): bool => $event['ph'] === 'X');
usort($spans, fn (array $a, array $b): int => $a['ts'] <=> $b['ts']);
$start = $spans[0]['ts'];
$length = max(array_map(fn (array $span): float => $span['ts'] + $span['dur'], $spans)) - $start;
$rows = [];
foreach ($spans as $span) {
    $rows[$span['name']][] = $span;
}

$bottom = ROW * count($rows) + 16;
printf('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" ', LEFT + WIDTH + 110, $bottom + 28);
echo 'font-family="sans-serif" font-size="13" fill="#24292f"><rect width="100%" height="100%" fill="#fff"/>', "\n";
for ($step = 2 * 10 ** floor(log10($length / 4)), $time = 0; $time <= $length; $time += $step) {
    $x = LEFT + WIDTH * $time / $length;
    printf('<path d="M%.1F 8V%d" stroke="#e1e4e8"/>' . "\n", $x, $bottom);
    text($x, $bottom + 16, $time / 1000 . ' ms', 'middle');
}
$y = 16;
foreach ($rows as $name => $row) {
    foreach ($row as $span) {
        $box = [LEFT + WIDTH * ($span['ts'] - $start) / $length, $y, max(1, WIDTH * $span['dur'] / $length)];
        vprintf('<rect x="%.1F" y="%d" width="%.1F" height="20" fill="%s"/>' . "\n", [...$box, COLOURS[$span['cat']]]);
    }
    $lateness = array_column(array_column($row, 'args'), 'late_us');
    sort($lateness);
    text(LEFT - 10, $y + 15, (string) $name, 'end');
    text(LEFT + WIDTH + 12, $y + 15, round($lateness[intdiv(count($lateness), 2)]) . ' µs late');
    $y += ROW;
}
echo "</svg>\n";
