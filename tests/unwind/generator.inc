<?php
// Writes a PHP program from a seed. In a template, #e is a string expression, #o a Probe, #c a condition, #v a variable,
// #i something to iterate, #s statements, #l a loop's statements, #f an earlier function, #g a generator function,
// #t a try block with a finally block, #n a number that is unique to the template's use, and #\ an optional backslash.

final class ProgramWriter {
    const LEAVES = [
        'e' => ['$a', '$b', '$a', '$b', "'k'", "''", '($a . $b)', '$keep->text', '"<$a>"'],
        'o' => ['$keep', '$keep', '(new Probe($a))', 'same($keep)'],
        'c' => ['$a', '$none', '$a < $b', '$a !== $b', '!$b', 'isset($list[1])'],
        'i' => ['$list', '[$a, $b]'],
        's' => ['$r .= #e;', '$r .= #e;', '#v = #\substr(#e, -6);', '#e;'],
    ];
    const BRANCHES = [
        'e' => [
            '(#e . #e)', '(#e ?: #e)', '(#c ? #e : #e)', '($none ?? #e)', '(#e ?? #e)', '(string) #o', '(#o . #e)',
            '"a{$a}b{$none?->text}c{$keep?->text}d"', '"{$keep->read(#e)}-{$keep}-{$keep->read(#e)}"',
            '"{$none?->text}x{$list[#c ? 0 : 1]}y{$same(#o)}z{$none?->read(#e)}"', '"$a{$same($error)}$b{$same(#e)}"',
            '#\sprintf("%s and %s, %s", #e, #o, #e)', 'three(#e, #o, #e)', 'three(#o, z: #e)', 'three(z: #o, x: #e, y: #e)',
            'three(...[#e, #o])', 'three(#e, ...["z" => #e])', 'many(#o, ...#i, ...[#e])', 'many(#e, p: #o, q: #e)',
            'many(...[#e], k: #e)', 'extra(#e, #o, #e)', 'typed(#e)', 'typed(#o, #o)', 'by_reference($box[#c ? 0 : 1], #e)',
            '$same(#e)', '$late($box[0], #e)', '\call_user_func("three", #e, #o)', '\call_user_func_array("many", [#e, #o])',
            'same(...)(#e)', '#o->read(#e)', '#o?->self()?->read(#e)', '($none?->read(#e) . #e)', '#o->magic',
            '#o->{"p" . #e}', '#o->absent(#e, #o)', 'Probe::absent(#o, #e)', '#o(#e)', '#o[#e]', '(#o->there ?? #e)',
            '(#o["none"] ?? #e)', '[$keep, "read"](#e)', '@(#e)', '@($undefined . #e)', '@(#e ?: $list[9] . 0)', '@#f',
            '(#e . @three($undefined, @(#e)))', 'match (#e) { "k", "" => #e, "x" => #e, default => #e }',
            'match (true) { (bool) (#c) => #e, default => #e }', '#\implode(",", [#e, #o, "k" => #e, ...#i])',
            '[#o, #e, #c ? #e : #o][1]', '#\md5(#e)', '#\strtoupper(#o)', '#\trim(#e)', '#\trim(#o, #e . "x")',
            '#\str_replace("k", #e, #e)', '#\strtr(#o, "a", "b")', '#\substr(#o, 1, #c ? 3 : 4)', '#\dechex(#\strlen(#e))',
            '#\implode("", #\array_map(fn ($x) => $x . #e, [#e, #o]))', '#\json_encode([#o, #e])',
            '#\preg_replace_callback("/^.|.$/", fn ($m) => $m[0] . #e, #e)', '(fn () => #e)()', '#f', '#f',
            '#\implode("", #\iterator_to_array(#g, false))', '(string) #g->current()', '($error . #e)', '(#e . new \SplFileInfo(#e))',
            '(string) (#\count(#o) + #\strlen(#e) * (#c ? 2 : 3))', '($box[#c ? "p" : "q"] ??= #e)', '($t = #e)',
            '($keep->link = #o)->text', '(same(#o)->fresh ??= #e)', '\Chime\critical(fn () => #e)',
            'recovered(#e)', '(same(#o)->magic .= #e)', '(same(#o)[#e] .= #e)', '\gettype(same(#o)->counter++)', '(Probe::$shared = #e)',
            '(#o)::absent(#e)', '(#o)::NAME', '(#o)::class', '#o->read(...)(#e)', '[$a, ${"a" . (#c ? "" : "")}][1]', 'Suit::from(#c ? "h" : "s")->name',
            '(new class (#e, #o) { function __construct(public $p, public $q) {} })->p', '(new (#o)(#e))->text',
            '((array) #o)["text"]', '((object) ["p" => #e, "q" => #o])->p', '(function () use (&$a, $b, $keep) { return $keep->read($a ?: $b); })()',
            '(fn ($x) => $this->read($x))->call(#o, #e)', '(new \ReflectionMethod(#o, "read"))->invoke(#o, #e)',
            '\unserialize(\serialize([new Steps(#e), #e]))[1]', '[$a, $keep, eval(\'return $a ? "$keep" . same($a) : "";\')][2]',
            '(string) #g->send(#e)', '(string) #\max(\strlen(#e), \strlen(#o))', '#\implode("", #\array_filter([#e, #o], fn ($x) => "$x"))',
            '(string) (new Hooked(#e))->text', '(same(new Hooked(#e))->text = #e)', 'lazy(#e)->read(#e)', '(clone lazy(#e))->read(#e)',
        ],
        'o' => ['(new Probe(#e))', '(new Probe(text: #e))', '(#c ? #o : #o)', '($none ?? #o)', '#o->self()', 'same(#o)', 'Probe::copy(#o)'],
        'c' => [
            '(#c && #c)', '(#c || #c)', '!(#c)', '(#e == #e)', '(#o == #e)', '(#e < #e)', '(#o instanceof Probe)', 'isset(#o->there)',
            'empty(#o[#e])', '#\in_array(#e, ["k", "x"])', '#\str_contains(#o, #e)', '#\is_string(#e)', '((#c) xor (#c))',
            '#\array_key_exists(#e, $box)',
        ],
        'i' => ['[#e, #o]', '#o', '#g', '#g', '(new \ArrayIterator([#e, #e]))', '(#c ? $list : [#e])'],
        's' => [
            'if (#c) { #s } else { #s }', 'if (#c) { #s }', 'foreach (#i as $x) { $r .= $x; #l }',
            'foreach (new Steps(#e) as $k => $x) { #l }', 'foreach ([[#e, #o], [#o, #e]] as [$x, $y]) { #l }',
            '$u#n = [#e, #o]; foreach ($u#n as &$w#n) { #l }', 'for ($i#n = 0; $i#n < 2; $i#n++) { #l }',
            '$i#n = 2; while ($i#n--) { #l }', '$i#n = 0; do { #l } while (++$i#n < 2);',
            'switch (#e) { case "k": #s case "": #s break; default: #s }', 'switch (#o) { case #e: #s break; case #e: default: #s }',
            '[$x, [, $y]] = [#o, [#e, #e]];', '["p" => $box[#c ? 0 : 1], "q" => $y] = ["p" => #e, "q" => #o];',
            '[$x, $y] = #o;', '$box[#c ? 0 : 1] = #e;', '$box[#e] = #o;', '$keep->list[#e][] = #o;', 'same(#o)->magic = #e;',
            'same(#o)[#e] = #o;', 'unset(same(#o)[#e]);', '$box[0] .= #e;', '$x = #o;', '#o;', 'static $s#n = 0; #s',
            '$z#n = &reference_to($box[#c ? 0 : 1]);', '#t', '#t', '#t', '#t', '#t', '#t', '#t', '#t',
            'try { #s if (#c) throw new Oops(#e); #s } catch (\TypeError | Oops $caught) { #s }',
            'try { $r .= three(#o, #c ? throw new Oops(#e) : #e); } catch (\Exception) { #s }',
            'try { #s } catch (\Throwable $caught) { #s }', 'if (#c) goto end#n; #s end#n:;',
            '$x = [#o, #o]; #\usort($x, fn ($p, $q) => $p . #e <=> "$q");',
            '$x = #o; $y = new Probe(#e); $y->link = [$y, $x]; $x = $y = null; #\gc_collect_cycles();',
            '#\ob_start(fn ($text) => $text ? "" : same("")); try { echo #e, #o; } finally { #\ob_end_flush(); }',
            '$h#n = new \Fiber(function () use ($a, $b, $keep) { #b return $r; }); $h#n->start(); #s'
                . ' if (#c && $h#n->isSuspended()) $r .= $h#n->resume(#e);',
            'try { #t fail(#o, #e); } catch (Oops) { #s }', 'try { try { fail(#e); } finally { recovered(#e); } } catch (Oops) { #s }',
            'try { $r .= match (#e) { "never" => #e }; } catch (\UnhandledMatchError) { #s }',
            'try { #g->throw(new Oops(#e)); } catch (Oops) { #s }', '$u#n = [#e, [#o]]; [&$v#n, [&$w#n]] = $u#n;',
            'unset(same(#o)->magic, $box[#e . "x"]);', '$box[#c ? 0 : 1] = &$list[#c ? 0 : 1];', 'same(#o)->link = &$list[#c ? 0 : 1];',
            '$m#n = new \WeakMap(); $m#n[#o] = #e;', 'switch (\strlen(#e)) { case 1: #s case 2: case 3: case 4: case 5: #s }',
            '$r .= \Chime\timeout(3600, function () use ($a, $b, $keep) { #p return #\md5($r); });',
        ],
    ];
    const LOCALS = '$r = $x = $y = $t = ""; $none = null; $list = [$a . 1, $b . 2]; $box = [$a, $b]; $same = same(...);'
        . ' $late = "by_reference"; $error = new \SplFileInfo($a);';

    public $blocks = 0;
    private $random, $unique = 0, $functions = 0, $generators = 0;

    function __construct(private $seed) { $this->random = new Random\Randomizer(new Random\Engine\Mt19937($seed)); }

    /** The source of a file that returns the program, a function of two strings and a Probe. */
    function write() {
        $code = "<?php\nnamespace Seed$this->seed;\nuse Hooked, Ledger, Oops, Probe, Steps, Suit;\n";
        for ($i = 0; $i < 2; $i++) {
            $code .= "function g$i(\$a, \$b, \$keep) {\n" . $this->body(1, ['yield #e;', '$r .= yield #o;', 'yield \strlen(#o) => #e;',
                '$r .= three(#o, yield #e, "a{$a}b{$same(yield #e)}");', 'yield from #i;']) . " yield \$a; }\n";
            $this->generators++;
            $code .= "function f$i(\$a, \$b, \$keep) {\n" . $this->body(2, ['if (#c) return #e;']) . " return \\md5(\$r); }\n";
            $this->functions++;
        }
        return "{$code}return function (\$a, \$b, \$keep) {\n" . $this->body(3, []) . $this->expand('#s', 3, []) . " return \$r; };\n";
    }

    private function pick($choices) { return $choices[$this->random->getInt(0, count($choices) - 1)]; }

    private function body($depth, $exits) { return self::LOCALS . $this->expand("\n#s#s", $depth, $exits); }

    /** $exits are the statements that leave or suspend the code around this place. */
    private function expand($template, $depth, $exits) {
        $number = ++$this->unique;
        return preg_replace_callback('/#(.)/', fn ($match) => match ($kind = $match[1]) {
            'n' => $number,
            '\\' => $this->pick(['', '\\']),
            'v' => $this->pick(['$a', '$b']),
            'f' => $this->call('f', $this->functions, 'three(#e)', $depth),
            'g' => $this->call('g', $this->generators, '#o->getIterator()', $depth),
            't' => $this->try_finally($depth, $exits),
            'l' => $this->expand('#s', $depth, [...$exits, 'if (#c) break;', 'if (#c) continue;']),
            'b' => $this->body($depth, ['$r .= three(#o, \Fiber::suspend(#e));']),
            'p' => $this->body($depth, []),
            's' => $this->node('s', $depth, $exits) . "\n"
                . ($exits && $this->pick([0, 1]) ? $this->expand($this->pick($exits), 1, []) . "\n" : ''),
            default => $this->node($kind, $depth, []),
        }, $template);
    }

    private function node($kind, $depth, $exits) {
        if ($depth <= 0 || $this->random->getInt(0, 4) === 0) {
            return $this->expand($this->pick(self::LEAVES[$kind]), $kind === 's' ? max($depth, 0) + 1 : 0, []);
        }
        $template = $this->pick(self::BRANCHES[$kind]);
        // PHP counts a switch as a loop, and warns of a continue that aims at one.
        if (str_starts_with($template, 'switch')) $exits = array_values(array_diff($exits, ['if (#c) continue;']));
        return $this->expand($template, $depth - 1, $exits);
    }

    private function call($prefix, $defined, $otherwise, $depth) {
        $template = $defined ? $prefix . $this->random->getInt(0, $defined - 1) . '(#\substr(#e, -4), $b, #o)' : $otherwise;
        return $this->expand($template, $depth, []);
    }

    // No jump may leave a finally block, and one that is entered by a destructor cannot suspend.
    private function try_finally($depth, $exits) {
        $block = ++$this->blocks;
        $try = $this->pick(['#s', '#s#s', 'do { #s } while ($none);', '#s if (#c) return #e;', 'foreach ([#o] as $x) { #t }']);
        $inner = str_starts_with($try, 'do') ? array_values(array_diff($exits, ['if (#c) continue;'])) : $exits;
        $catch = $this->pick(['', '', 'catch (Oops) { #s }', 'catch (\Error $caught) { #s throw $caught; }']);
        // The JIT's trace recorder crashes on a return in a finally block, without Chime too.
        $return = extension_loaded('stepper') ? '#s if (#c) return #e;' : '#s';
        $finally = $this->pick(['', '#s', '#s', $return, 'try { throw new Oops(#e); } catch (Oops) { #s }']);
        return "Ledger::\$tried[$block]++; try {\n" . $this->expand($try, $depth, $inner) . '} ' . $this->expand($catch, $depth, $exits)
            . " finally { Ledger::\$finished[$block]++;\n" . $this->expand($finally, $depth, []) . '}';
    }
}
