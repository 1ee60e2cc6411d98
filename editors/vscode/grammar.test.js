// Runs the grammar in VS Code's own tokenizer.
const assert = require("node:assert");
const fs = require("node:fs");
const test = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function colours(text) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => require("./mangle.tmLanguage.json") });
  const grammar = await registry.loadGrammar("source.mangle");
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map(({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex)}=${scopes.at(-1).split(".").slice(0, -1).at(-1)}`);
  });
}

for (const [text, want] of [
  ["Package cfg! # a `note", "Package=control cfg=namespace !=operator # a `note=number-sign"],
  ["Decl bounded(X) bound [/x86/rax].", "Decl=control bounded=function X=other bound=control /x86/rax=name"],
  ["a(-1.5) :- !cfg.idom(_, B2), B2 >= 3.", "a=function -1.5=numeric :-=operator !=operator cfg.idom=function _=other B2=other B2=other >==operator 3=numeric"],
  ['t(`#\n"`, "\\"").\nb(1).', 't=function `=quoted #=quoted "=quoted `=quoted "=quoted \\"=escape "=quoted b=function 1=numeric'],
]) {
  test(text, async () => assert.equal((await colours(text)).join(" "), want));
}
