<?php
// Prepended to each test.
if (xdebug_info('mode') === ['coverage']) {
    xdebug_start_code_coverage(XDEBUG_CC_UNUSED | XDEBUG_CC_DEAD_CODE);
}
