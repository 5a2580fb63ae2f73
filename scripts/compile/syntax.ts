import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const RUNTIME = fileURLToPath(new URL('../../src/', import.meta.url)).replaceAll('\\', '/');

export type Transformer = ts.TransformerFactory<ts.SourceFile>;

/** `replace` returns a node's stand-in, `null` to drop it, or `undefined` to go on into it. */
export function replacing(replace: (node: ts.Node) => ts.Node | null | undefined): Transformer {
  return (context) => {
    const visit = (node: ts.Node): ts.Node | undefined => {
      const replacement = replace(node);
      if (replacement === undefined) return ts.visitEachChild(node, visit, context);
      return replacement ? ts.setSourceMapRange(replacement, node) : undefined;
    };
    return (file) => ts.visitEachChild(file, visit, context);
  };
}

/** What a symbol stands for, beyond any import. */
export function resolved(symbol: ts.Symbol | undefined, checker: ts.TypeChecker): ts.Symbol | undefined {
  return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

export function declarationOf(name: ts.Node, checker: ts.TypeChecker): ts.Declaration | undefined {
  return ts.isIdentifier(name) ? resolved(checker.getSymbolAtLocation(name), checker)?.valueDeclaration : undefined;
}

export function isInRuntime(node: ts.Node): boolean {
  const { fileName, isDeclarationFile } = node.getSourceFile();
  return !isDeclarationFile && fileName.startsWith(RUNTIME);
}
