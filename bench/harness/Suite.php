<?php

declare(strict_types=1);

namespace Chime\Bench;

use Closure;
use RuntimeException;

/**
 * A table of measurements: one row per operation, one column per contender, Chime first. Lower is better.
 *
 * Each figure is the median over several processes, and each process takes one measurement, so that no contender
 * inherits another's heap. The processes are interleaved, so that a slow minute on the machine hits every column.
 * A suite's script is both the parent and, given a row and a contender as arguments, the child.
 */
final class Suite
{
    /** @var array<string, Closure(string): float> */
    private array $rows = [];

    /** @param array<string, bool> $contenders whether each is available */
    public function __construct(private readonly string $title, private readonly array $contenders)
    {
    }

    public static function isSmokeRun(): bool
    {
        return (bool) getenv('CHIME_BENCH_SMOKE');
    }

    /** @param non-empty-list<float> $values */
    public static function median(array $values): float
    {
        sort($values);
        $last = count($values) - 1;
        return ($values[intdiv($last, 2)] + $values[intdiv($last + 1, 2)]) / 2;
    }

    /** @param list<string> $command a program that prints one figure, and its arguments */
    public static function measureWith(array $command, string $prefix = ''): float
    {
        $line = $prefix . ' ' . implode(' ', array_map('escapeshellarg', $command));
        exec($line, $lines, $status);
        $output = implode("\n", $lines);
        if ($status !== 0 || !is_numeric($output)) {
            throw new RuntimeException("$line failed with status $status: $output");
        }
        return (float) $output;
    }

    /** @param Closure(string): float $measure gets a contender's name */
    public function row(string $name, Closure $measure): void
    {
        $this->rows[$name] = $measure;
    }

    /** @param list<string> $arguments the script's $argv */
    public function run(array $arguments): void
    {
        if (count($arguments) === 3) {
            echo isset($this->rows[$arguments[1]]) ? $this->rows[$arguments[1]]($arguments[2]) : '';
            return;
        }

        $present = array_keys(array_filter($this->contenders));
        $absent = array_diff(array_keys($this->contenders), $present);
        $rows = preg_grep('~' . getenv('CHIME_BENCH_ONLY') . '~', array_keys($this->rows));
        if ($rows === []) {
            return;
        }
        $runs = self::isSmokeRun() ? 1 : (int) (getenv('CHIME_BENCH_RUNS') ?: 5);

        printf("\n%s\nPHP %s %s, median of %d processes\n", $this->title, PHP_VERSION, PHP_ZTS ? 'ZTS' : 'NTS', $runs);
        echo $absent ? 'Not loaded, so not measured: ' . implode(', ', $absent) . "\n\n" : "\n";
        self::printLine('', [...$present, 'best peer/' . $present[0], 'spread']);
        self::printLine('---', array_fill(0, count($present) + 2, '--:'));
        foreach ($rows as $row) {
            $samples = array_fill_keys($present, []);
            for ($run = 0; $run < $runs; $run++) {
                foreach ($run % 2 ? array_reverse($present) : $present as $contender) {
                    $child = [$arguments[0], $row, $contender];
                    $samples[$contender][] = self::measureWith($child, getenv('CHIME_BENCH_PHP'));
                }
            }
            self::printRow($row, array_values($samples));
        }
    }

    /**
     * The spread is the range of Chime's samples over their median: a measure of the machine's noise.
     *
     * @param list<non-empty-list<float>> $samples
     */
    private static function printRow(string $row, array $samples): void
    {
        $medians = array_map(self::median(...), $samples);
        $peers = array_slice($medians, 1);
        self::printLine($row, [
            ...array_map(fn (float $median): string => number_format($median, $median < 100 ? 1 : 0), $medians),
            $peers ? sprintf('%.2fx', fdiv(min($peers), $medians[0])) : '',
            sprintf('%.0f%%', (max($samples[0]) - min($samples[0])) / ($medians[0] ?: 1) * 100),
        ]);
    }

    /** @param list<string> $cells */
    private static function printLine(string $label, array $cells): void
    {
        $padded = array_map(fn (string $cell): string => str_pad($cell, 15, ' ', STR_PAD_LEFT), $cells);
        printf("| %-26s | %s |\n", $label, implode(' | ', $padded));
    }
}
