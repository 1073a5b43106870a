//! The syntax tree.

use crate::program::fault::Span;

#[derive(Clone, Copy, Debug)]
pub(in crate::program) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(in crate::program) struct Module<'a> {
    pub constants: Vec<(Name<'a>, Expression<'a>)>,
    pub functions: Vec<Function<'a>>,
    /// Every `name` of a `thing.name` that is assigned to, and every one that is read.
    pub fields_set: Vec<Name<'a>>,
    pub fields_read: Vec<Name<'a>>,
}

#[derive(Debug)]
pub(in crate::program) struct Function<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Name<'a>>,
    pub body: Vec<Statement<'a>>,
    /// Its `@species(...)`, unless it is a helper.
    pub species: Option<Call<'a>>,
}

#[derive(Debug)]
pub(in crate::program) struct Statement<'a> {
    pub span: Span,
    pub action: Action<'a>,
}

#[derive(Debug)]
pub(in crate::program) enum Action<'a> {
    Assign { target: Expression<'a>, operator: Option<Operator>, value: Expression<'a> },
    If { condition: Expression<'a>, then: Vec<Statement<'a>>, otherwise: Vec<Statement<'a>> },
    For { variable: Name<'a>, source: Expression<'a>, body: Vec<Statement<'a>> },
    Evaluate(Expression<'a>),
    Return(Option<Expression<'a>>),
    Continue,
    Break,
    Pass,
}

#[derive(Debug)]
pub(in crate::program) struct Expression<'a> {
    pub span: Span,
    pub form: Box<Form<'a>>,
}

#[derive(Debug)]
pub(in crate::program) enum Form<'a> {
    Number(f32),
    Truth(bool),
    Text(&'a str),
    Name(Name<'a>),
    Field(Expression<'a>, Name<'a>),
    Call(Call<'a>),
    Negate(Expression<'a>),
    Not(Expression<'a>),
    Arithmetic(Expression<'a>, Operator, Expression<'a>),
    /// A chain, such as `0 < x <= 1`.
    Compare(Expression<'a>, Vec<(Comparison, Expression<'a>)>),
    And(Expression<'a>, Expression<'a>),
    Or(Expression<'a>, Expression<'a>),
    Choose {
        condition: Expression<'a>,
        yes: Expression<'a>,
        no: Expression<'a>,
    },
    Generator(Generator<'a>),
}

#[derive(Debug)]
pub(in crate::program) struct Call<'a> {
    pub name: Name<'a>,
    pub arguments: Vec<Argument<'a>>,
    /// Its rank among the calls of the text, which keys its random numbers.
    pub place: u64,
}

#[derive(Debug)]
pub(in crate::program) struct Argument<'a> {
    pub keyword: Option<Name<'a>>,
    pub value: Expression<'a>,
}

#[derive(Debug)]
pub(in crate::program) struct Generator<'a> {
    pub item: Expression<'a>,
    pub variable: Name<'a>,
    pub source: Expression<'a>,
    pub filter: Option<Expression<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::program) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::program) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}
