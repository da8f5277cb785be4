"""Arithmetic, comparisons and conditions as LaTeX."""

import ast

from citeweave.export.tex import escape
from citeweave.optimization.reporting.formulation._expanding import plain_members
from citeweave.optimization.reporting.formulation._notation import Level, Notation, Piece, held
from citeweave.optimization.reporting.formulation._terms import (
    Symbol,
    is_data,
    negated,
)
from citeweave.optimization.reporting.formulation._typesetting import COMMA, figure

_RELATIONS: dict[type[ast.cmpop], str] = {
    ast.LtE: r"\le",
    ast.GtE: r"\ge",
    ast.Eq: "=",
    ast.Lt: "<",
    ast.Gt: ">",
    ast.NotEq: r"\ne",
    ast.In: r"\in",
    ast.NotIn: r"\notin",
    ast.Is: "=",
    ast.IsNot: r"\ne",
}
_VALUES = (Symbol, ast.Subscript, ast.Attribute, ast.BinOp)


class Algebra(Notation):
    def _literal(self, node: ast.Constant | ast.Tuple | ast.List | ast.Set) -> Piece | None:
        if not isinstance(node, ast.Constant):
            if not is_data(node):
                return None
            inner = COMMA.join(map(self.tex, node.elts))
            return (f"({inner})" if isinstance(node, ast.Tuple) else rf"\{{{inner}\}}"), Level.ATOM
        if isinstance(node.value, str):
            return rf"\textrm{{{escape(node.value)}}}", Level.ATOM
        if isinstance(node.value, int | float) and not isinstance(node.value, bool):
            text = figure(node.value)
            return text, Level.TIMES if "times" in text else Level.ATOM
        return rf"\textrm{{{escape(str(node.value).lower())}}}", Level.ATOM

    def _arithmetic(self, node: ast.BinOp | ast.UnaryOp) -> Piece | None:
        match node:
            case ast.UnaryOp(op=ast.USub()):
                return f"-{self.tex(node.operand, Level.SUM)}", Level.PLUS
            case ast.UnaryOp(op=ast.Not()):
                return self._test(node, Level.OR), Level.AND
            case ast.BinOp(op=ast.Add(), right=ast.UnaryOp(op=ast.USub(), operand=term)):
                return self._piece(ast.BinOp(node.left, ast.Sub(), term))
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                sign, level = (
                    ("+", Level.PLUS) if isinstance(node.op, ast.Add) else ("-", Level.SUM)
                )
                right = self.tex(node.right, level)
                right = f"({right})" if right.startswith("-") else right
                return f"{self.tex(node.left, Level.PLUS)} {sign} {right}", Level.PLUS
            case ast.BinOp(op=ast.Mult(), left=ast.UnaryOp(op=ast.USub(), operand=factor)):
                return self._piece(ast.UnaryOp(ast.USub(), ast.BinOp(factor, node.op, node.right)))
            case ast.BinOp(op=ast.Mult()):
                piece = self._piece(node.right)
                right, level = held(piece, Level.SUM), piece[1]
                is_coefficient = isinstance(node.left, ast.Constant) and not right[0].isdigit()
                times = r"\," if is_coefficient else r" \cdot "
                level = Level.SUM if level == Level.SUM else Level.TIMES
                return f"{self.tex(node.left, Level.TIMES)}{times}{right}", level
            case ast.BinOp(op=ast.Div() | ast.FloorDiv()):
                text = rf"\frac{{{self.tex(node.left)}}}{{{self.tex(node.right)}}}"
                is_floor = isinstance(node.op, ast.FloorDiv)
                return rf"\left\lfloor{text}\right\rfloor " if is_floor else text, Level.TIMES
            case ast.BinOp(op=ast.Mod()):
                left, right = self.tex(node.left, Level.ATOM), self.tex(node.right, Level.ATOM)
                return rf"{left} \bmod {right}", Level.RELATION
            case ast.BinOp(op=ast.Pow()):
                return (
                    f"{{{self.tex(node.left, Level.ATOM)}}}^{{{self.tex(node.right)}}}",
                    Level.TIMES,
                )
        return None

    def _logic(self, node: ast.Compare | ast.BoolOp | ast.IfExp) -> Piece | None:
        if isinstance(node, ast.IfExp):
            cases = []
            rest: ast.expr = node
            while isinstance(rest, ast.IfExp):
                cases.append(rf"{self.tex(rest.body)} & \text{{if }} {self._test(rest.test)}")
                rest = rest.orelse
            lines = r" \\ {}".join([*cases, rf"{self.tex(rest)} & \text{{otherwise}}"])
            return rf"\choice{{{lines}}}", Level.ATOM
        if isinstance(node, ast.BoolOp):
            return None  # Outside a test, `a or b` is one of the two values.
        text = self.tex(node.left, Level.RELATION if _is_remainder(node.left) else Level.PLUS)
        for op, right in zip(node.ops, node.comparators, strict=True):
            is_member = isinstance(op, ast.In | ast.NotIn)
            shown = self._set(right) if is_member else self.tex(right, Level.PLUS)
            text += f" {_RELATIONS[type(op)]} {shown}"
        return text, Level.RELATION

    def _test(self, node: ast.expr, at_least: Level = Level.OR) -> str:
        match node:
            case ast.BoolOp():
                word, level = (
                    ("or", Level.OR) if isinstance(node.op, ast.Or) else ("and", Level.AND)
                )
                text = rf"\text{{ {word} }}\allowbreak ".join(
                    self._test(v, Level.AND) for v in node.values
                )
                return text if level >= at_least else f"({text})"
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                if listings(inner):
                    parts = (rf"{self.tex(each)} = \emptyset" for each in listings(inner))
                    return r"\text{ and }\allowbreak ".join(parts)
                if not isinstance(opposite := negated(inner), ast.UnaryOp):
                    return self._test(opposite, at_least)
                if isinstance(inner, _VALUES):
                    return rf"{self.tex(inner)}\text{{ zero or empty}}"
                return rf"\text{{not }}{self.tex(inner, Level.ATOM)}"
            case _ if isinstance(node, _VALUES):
                return rf"{self.tex(node)}\text{{ not zero or empty}}"
        if parts_of := listings(node):
            text = r"\text{ or }\allowbreak ".join(
                rf"{self.tex(p)} \ne \emptyset" for p in parts_of
            )
            return f"({text})" if parts_of[1:] and at_least > Level.OR else text
        return self.tex(node, at_least)


def listings(node: ast.expr) -> list[ast.expr]:
    """For each part of a list, the indexes that give it its members. None if it is no list."""
    match plain_members(node):
        case ast.BinOp(left, ast.Add(), right) if listings(left) and listings(right):
            return listings(left) + listings(right)
        case ast.ListComp(_, loops) | ast.GeneratorExp(_, loops):
            targets = [loop.target for loop in loops]
            return [ast.ListComp(ast.Tuple(targets) if targets[1:] else targets[0], loops)]
    return []


def _is_remainder(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)
