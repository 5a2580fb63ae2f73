/**
 * Writes out the calls of `src/values/approx.ts`, whose functions are each one expression. V8 inlines them only while
 * its budget for the caller lasts, and allocates to pass a fraction to one that it leaves.
 */
import ts from 'typescript';
import { numberOf } from './constants.ts';
import { declarationOf, isInRuntime, type Transformer } from './syntax.ts';

/** What stands for each parameter of the helper that is being written out. */
type Arguments = ReadonlyMap<ts.Node | undefined, ts.Expression>;

/** Whether it may be worked out twice. */
function isPlain(node: ts.Expression): boolean {
  if (ts.isPropertyAccessExpression(node) || ts.isParenthesizedExpression(node)) return isPlain(node.expression);
  if (ts.isElementAccessExpression(node)) return isPlain(node.expression) && isPlain(node.argumentExpression);
  if (ts.isBinaryExpression(node)) {
    return /^[-+*/]$/.test(node.operatorToken.getText()) && isPlain(node.left) && isPlain(node.right);
  }
  return ts.isIdentifier(node) || ts.isNumericLiteral(node) || node.kind === ts.SyntaxKind.ThisKeyword;
}

function helperOf(node: ts.Node, checker: ts.TypeChecker): [ts.FunctionDeclaration, ts.Expression] | undefined {
  const helper = ts.isCallExpression(node) && node.arguments.every(isPlain) && declarationOf(node.expression, checker);
  if (!helper || !ts.isFunctionDeclaration(helper) || !helper.getSourceFile().fileName.endsWith('/approx.ts')) return;
  const [first] = helper.body?.statements ?? [];
  return ts.isReturnStatement(first) && first.expression ? [helper, first.expression] : undefined;
}

export function inlineHelpers(checker: ts.TypeChecker): Transformer {
  return (context) => {
    const { factory } = context;

    const expand = (node: ts.Node, take: (argument: ts.Expression) => ts.Expression): ts.Expression | undefined => {
      const [helper, body] = helperOf(node, checker) ?? [];
      if (!helper || !body) return undefined;
      const given = helper.parameters.map((name, i) => [name, take((node as ts.CallExpression).arguments[i])] as const);
      return factory.createParenthesizedExpression(copy(body, new Map(given)));
    };

    /** Nodes of another file cannot be printed as they are. */
    const copy = (node: ts.Expression, given: Arguments): ts.Expression => {
      if (ts.isNumericLiteral(node)) return factory.createNumericLiteral(node.text);
      if (ts.isIdentifier(node)) {
        return (
          given.get(declarationOf(node, checker)) ?? numberOf(node, checker) ?? factory.createIdentifier(node.text)
        );
      }
      const copyChild = (child: ts.Node): ts.Node => (ts.isExpression(child) ? copy(child, given) : child);
      const nested = expand(node, (argument) => copy(argument, given));
      return nested ?? ts.setTextRange(ts.visitEachChild(node, copyChild, context), { pos: -1, end: -1 });
    };

    const visit = (node: ts.Node): ts.Node => {
      // Left to itself, the printer takes `a * (b * c)` for `a * b * c`, which rounds differently.
      const expanded = expand(node, (argument) =>
        ts.isBinaryExpression(argument) ? factory.createParenthesizedExpression(argument) : argument,
      );
      return expanded ? ts.setSourceMapRange(expanded, node) : ts.visitEachChild(node, visit, context);
    };
    return (file) => (isInRuntime(file) ? ts.visitEachChild(file, visit, context) : file);
  };
}
