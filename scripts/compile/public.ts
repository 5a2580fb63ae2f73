import ts from 'typescript';
import { resolved } from './syntax.ts';

function isHidden(node: ts.Node): boolean {
  const isPrivate = ts.isClassElement(node) && node.name !== undefined && ts.isPrivateIdentifier(node.name);
  return isPrivate || ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal');
}

/** Every declaration that a game can reach through the types of the entry points. */
export function findPublic(program: ts.Program, entryPoints: readonly string[]): Set<ts.Node> {
  const checker = program.getTypeChecker();
  const found = new Set<ts.Node>();
  const followSymbol = (symbol: ts.Symbol | undefined): void => {
    for (const declaration of resolved(symbol, checker)?.declarations ?? []) {
      if (!declaration.getSourceFile().isDeclarationFile) follow(declaration);
    }
  };
  const follow = (node: ts.Node): void => {
    if (found.has(node) || isHidden(node) || ts.isBlock(node)) return;
    found.add(node);
    if (ts.isIdentifier(node)) followSymbol(checker.getSymbolAtLocation(node));
    // Where a type is written, the value says nothing more.
    const { type, initializer } = node as Partial<ts.VariableDeclaration>;
    ts.forEachChild(node, (child) => (type && child === initializer ? undefined : follow(child)));
  };
  for (const path of entryPoints) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path) as ts.SourceFile) as ts.Symbol;
    for (const symbol of checker.getExportsOfModule(module)) followSymbol(symbol);
  }
  return found;
}
