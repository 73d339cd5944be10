<?xml version="1.0"?>
<ruleset name="Chime">
    <file>.</file>
    <arg name="extensions" value="php"/>
    <exclude-pattern type="relative">^(build/|run-tests\.php|tests/php/)</exclude-pattern>

    <rule ref="PSR12"/>

    <!-- gen_stub.php wants the whole API in one file, with empty bodies. -->
    <rule ref="PSR1.Classes.ClassDeclaration.MultipleClasses">
        <exclude-pattern>*.stub.php</exclude-pattern>
    </rule>
    <!-- A script defines its functions and calls them. -->
    <rule ref="PSR1.Files.SideEffects">
        <exclude-pattern>*/(bench|examples|tools)/*</exclude-pattern>
    </rule>
</ruleset>
