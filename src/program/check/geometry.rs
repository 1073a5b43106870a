//! Vector arithmetic, as nodes for each component.

use super::checker::Checker;
use super::values::Vector;
use crate::program::graph::{Graph, Node, ONE, Source, Uniform, ZERO};
use crate::program::operation::Operation::{self, *};
use crate::program::operation::Type;

impl Checker<'_> {
    pub(super) fn each_axis(&mut self, mut component: impl FnMut(&mut Graph, usize) -> Node) -> Vector {
        [0, 1, 2]
            .map(|axis| if axis < self.fields.dimensions { component(&mut self.graph, axis) } else { ZERO })
    }

    pub(super) fn vector_input(&mut self, source: impl Fn(usize) -> Source) -> Vector {
        self.each_axis(|graph, axis| graph.input(source(axis), Type::Number))
    }

    pub(super) fn zip(&mut self, operation: Operation, a: Vector, b: Vector) -> Vector {
        self.each_axis(|graph, axis| graph.binary(operation, a[axis], b[axis]))
    }

    pub(super) fn scaled(&mut self, vector: Vector, factor: Node) -> Vector {
        self.zip(Multiply, vector, [factor; 3])
    }

    pub(super) fn either(&mut self, condition: Node, yes: Vector, no: Vector) -> Vector {
        self.each_axis(|graph, axis| graph.select(condition, yes[axis], no[axis]))
    }

    pub(super) fn dot(&mut self, a: Vector, b: Vector) -> Node {
        self.zip(Multiply, a, b).into_iter().fold(ZERO, |sum, product| self.graph.binary(Add, sum, product))
    }

    pub(super) fn length(&mut self, vector: Vector) -> Node {
        let squared = self.dot(vector, vector);
        self.graph.unary(Sqrt, squared)
    }

    pub(super) fn unit(&mut self, vector: Vector) -> Vector {
        let length = self.length(vector);
        let factor = self.graph.binary(Divide, ONE, length);
        self.scaled(vector, factor)
    }

    pub(super) fn clamp(&mut self, number: Node, least: Node, most: Node) -> Node {
        let raised = self.graph.binary(Max, number, least);
        self.graph.binary(Min, raised, most)
    }

    pub(super) fn limit(&mut self, vector: Vector, most: Node) -> Vector {
        let (length, most) = (self.length(vector), self.graph.binary(Max, most, ZERO));
        let (is_longer, share) =
            (self.graph.binary(Less, most, length), self.graph.binary(Divide, most, length));
        let factor = self.graph.select(is_longer, share, ONE);
        self.scaled(vector, factor)
    }

    pub(super) fn cross(&mut self, a: Vector, b: Vector) -> Vector {
        if self.fields.dimensions == 2 {
            return [ZERO; 3];
        }
        let [first, second] = [[1, 2], [2, 1]].map(|[i, j]| {
            self.each_axis(|graph, axis| graph.binary(Multiply, a[(axis + i) % 3], b[(axis + j) % 3]))
        });
        self.zip(Subtract, first, second)
    }

    /// In space y is up, and this is the cross product of up and the vector.
    pub(super) fn left(&mut self, [x, y, z]: Vector) -> Vector {
        match self.fields.dimensions {
            2 => [self.graph.unary(Negate, y), x, ZERO],
            _ => [z, ZERO, self.graph.unary(Negate, x)],
        }
    }

    /// Rodrigues's formula. The axis is up unless given, and counts only in space.
    pub(super) fn rotate(&mut self, vector: Vector, angle: Node, axis: Option<Vector>) -> Vector {
        let (sin, cos) = (self.graph.unary(Sin, angle), self.graph.unary(Cos, angle));
        let (across, along) = if self.fields.dimensions == 2 {
            (self.left(vector), [ZERO; 3])
        } else {
            let axis = self.unit(axis.unwrap_or([ZERO, ONE, ZERO]));
            let height = self.dot(axis, vector);
            (self.cross(axis, vector), self.scaled(axis, height))
        };
        let level = self.zip(Subtract, vector, along);
        let (ahead, aside) = (self.scaled(level, cos), self.scaled(across, sin));
        let turned = self.zip(Add, ahead, aside);
        self.zip(Add, turned, along)
    }

    /// The shortest way, which may cross a wrapping edge.
    pub(super) fn offset(&mut self, from: Vector, to: Vector) -> Vector {
        let direct = self.zip(Subtract, to, from);
        self.each_axis(|graph, axis| {
            let (wraps, size, half) =
                (graph.uniform(Uniform::Wraps), graph.uniform(Uniform::Size(axis)), graph.number(0.5));
            let (lap, ahead) = (graph.select(wraps, size, ZERO), graph.binary(Multiply, size, half));
            let behind = graph.unary(Negate, ahead);
            let (over, under) =
                (graph.binary(Less, ahead, direct[axis]), graph.binary(Less, direct[axis], behind));
            let (back, on) =
                (graph.binary(Subtract, direct[axis], lap), graph.binary(Add, direct[axis], lap));
            let near = graph.select(under, on, direct[axis]);
            graph.select(over, back, near)
        })
    }
}
