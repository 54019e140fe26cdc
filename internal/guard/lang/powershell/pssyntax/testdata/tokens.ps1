# Reads a JSON array of scripts, and prints for each how PowerShell's own parser
# splits its commands. Nothing in the scripts is run.
using namespace System.Management.Automation.Language
param([string] $Path)

function Format-Word($ast) {
    if ($ast -is [StringConstantExpressionAst]) { return "text $($ast.Value)" }
    if ($ast -is [ConstantExpressionAst]) { return "text $($ast.Extent.Text)" }
    if ($ast -is [VariableExpressionAst]) { return "variable $($ast.VariablePath.UserPath)" }
    if ($ast -is [ScriptBlockExpressionAst]) { return 'block' }
    if ($ast -is [HashtableAst]) { return 'table' }
    if ($ast -is [MemberExpressionAst] -or $ast -is [IndexExpressionAst]) { return "access $($ast.Extent.Text)" }
    if ($ast -is [ArrayLiteralAst]) { return "array $(@(foreach ($e in $ast.Elements) { Format-Word $e }) -join ', ')" }
    if ($ast -is [ExpandableStringExpressionAst]) { return "template $($ast.NestedExpressions.Count) $($ast.Extent.Text)" }
    if ($ast -isnot [CommandParameterAst]) { return 'group' }
    if ($ast.ParameterName -eq '-') { return 'text --' }
    if ($ast.Argument) { return "parameter $($ast.ParameterName): $(Format-Word $ast.Argument)" }
    "parameter $($ast.ParameterName)"
}

$results = foreach ($script in Get-Content -Raw -LiteralPath $Path | ConvertFrom-Json) {
    $errors = $null
    $tree = [Parser]::ParseInput($script, [ref] $null, [ref] $errors)
    $commands = foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
        $words = @("line $($command.Extent.StartLineNumber)")
        $words += foreach ($element in $command.CommandElements) { Format-Word $element }
        foreach ($redirect in $command.Redirections) {
            if ($redirect -is [FileRedirectionAst]) { $words += "redirect $($redirect.Append) $(Format-Word $redirect.Location)" }
        }
        $words -join ' | '
    }
    @{ Valid = $errors.Count -eq 0; Commands = @($commands) }
}
ConvertTo-Json -InputObject @($results) -Depth 3 -EscapeHandling EscapeNonAscii
