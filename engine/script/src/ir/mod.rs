//! What the rewrite makes of a function: Rhai's control flow, with names resolved and everything else as
//! [`Operation`]s whose operands are evaluated in order. Checks read this, and it is lowered to [bytecode](crate::bytecode) to run.

mod cases;
mod operator;

use std::cell::Cell;
use std::rc::{Rc, Weak};

use rhai::Position;

use crate::unit::Unit;
use crate::value::SlotCache;
use crate::{FunctionRef, Map, Native, Result, Shape, Text, Value};

pub use crate::library::functions::Builtin;
pub use cases::Cases;
pub use operator::{BinaryOp, UnaryOp};
pub use rhai::RangeCase;

#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub position: Position,
}

#[derive(Clone)]
pub enum ExprKind {
    Literal(Value),
    Constant(Rc<Constant>),
    Local(LocalId),
    /// The node that the function runs on.
    This,
    /// Its value is the last expression's. Locals end with it.
    Block(Vec<Expr>),
    /// Only directly inside a block.
    Let(LocalId, Box<Expr>),
    /// Condition, then, else.
    If(Box<[Expr; 3]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Coalesce(Vec<Expr>),
    Loop(Box<Loop>),
    Break(Box<Expr>),
    Continue,
    Return(Box<Expr>),
    Try(Box<Try>),
    Operation(Box<Operation>),
}

#[derive(Clone)]
pub struct Loop {
    pub head: LoopHead,
    pub body: Expr,
}

#[derive(Clone)]
pub enum LoopHead {
    While(Expr),
    /// `continue` skips the condition, as in Rhai.
    Do {
        condition: Expr,
        until: bool,
    },
    For {
        item: LocalId,
        counter: Option<LocalId>,
        items: Expr,
        start: Position,
    },
}

#[derive(Clone)]
pub struct Try {
    pub body: Expr,
    /// Holds the error for [`Op::Describe`] and [`Op::Throw`].
    pub caught: LocalId,
    pub handler: Expr,
}

#[derive(Clone)]
pub struct Operation {
    pub site: Rc<Site>,
    pub operands: Vec<Expr>,
    /// Where the site's [`Path`] starts. It is evaluated after the operands, and a local is used in place.
    pub root: Option<Expr>,
}

pub struct Site {
    pub op: Op,
    pub position: Position,
}

pub enum Op {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Array,
    Map(Record),
    Interpolate,
    /// The operands are the captured locals themselves, cells and all.
    Closure(Link),
    /// The operand is the name of a function of this unit. If virtual, an heir's replacement is meant.
    FunctionNamed {
        unit: Weak<Unit>,
        is_virtual: bool,
    },
    CallScript(Link),
    Call(Callee),
    GlobalNode(Text),
    /// Suspends the function until the host is done with the operand.
    Await,
    /// The operands are the path's indices.
    Read(Path),
    /// The operands are the value, then the path's indices.
    Assign(Path, Option<BinaryOp>),
    /// The operands are the path's indices, then the arguments after the receiver.
    Method(Path, Callee),
    /// Which of a `switch`'s groups of literal cases the operand is in, or -1.
    Case(Cases),
    InRange(RangeCase),
    /// Whether the operand is of that kind. No script writes this.
    Is(crate::Kind),
    /// A caught error as `catch (error)` sees it.
    Describe,
    /// The operands are the value and, inside a `catch`, the caught error, which `()` throws again.
    Throw,
}

impl Op {
    #[inline(always)]
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Read(path) | Self::Assign(path, _) | Self::Method(path, _) => Some(path),
            _ => None,
        }
    }

    /// Whether it can change what its root holds.
    pub fn changes_root(&self) -> bool {
        match self {
            Self::Assign(path, _) => path.constant.is_none(),
            Self::Method(path, callee) => path.constant.is_none() && callee.may_change_receiver,
            _ => false,
        }
    }
}

/// The keys of a map literal. It dereferences to them, in the order of its operands.
pub struct Record {
    keys: Vec<Text>,
    pub shape: Rc<Shape>,
    /// The operand that each slot takes.
    pub operands: Box<[usize]>,
}

impl Record {
    /// The keys are all different.
    pub(crate) fn new(keys: Vec<Text>) -> Self {
        let mut operands: Box<[_]> = (0..keys.len()).collect();
        operands.sort_by_key(|&index| &keys[index]);
        Self { shape: Shape::of(keys.clone()), keys, operands }
    }

    /// It takes the values.
    #[inline]
    pub fn build(&self, values: &mut [Value]) -> Result<Value> {
        Value::Map(Map::with_shape(
            self.shape.clone(),
            self.operands.iter().map(|&index| values[index].take()),
        ))
        .checked()
    }
}

impl std::ops::Deref for Record {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        &self.keys
    }
}

/// A function of this unit or of one that it imports, which keeps that one alive.
#[derive(Clone)]
pub struct Link {
    pub unit: Weak<Unit>,
    pub index: usize,
    /// Whether a replacement in a script that extends that unit is meant.
    pub is_virtual: bool,
}

impl Link {
    /// `None` only once the unit is gone, and then nothing runs the site.
    pub fn function(&self) -> Option<FunctionRef> {
        Some(FunctionRef { unit: self.unit.upgrade()?, index: self.index })
    }
}

/// The way from a value to something inside it: `.rows[y].hp`.
#[derive(Clone, Default)]
pub struct Path {
    pub steps: Vec<Step>,
    /// The root's name and place, if it is a constant.
    pub constant: Option<(Text, Position)>,
}

impl Path {
    pub fn index_count(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Index { .. })).count()
    }
}

#[derive(Clone)]
pub enum Step {
    Member(Member),
    Index { position: Position, bracket: Position },
}

/// `.name`: a key, a component, a property, a field or a child.
#[derive(Clone)]
pub struct Member {
    pub name: Text,
    pub position: Position,
    /// 0 for `x` and 1 for `y`.
    pub axis: Option<usize>,
    pub getters: Vec<Rc<Native>>,
    /// By getter.
    pub(crate) setters: Vec<Option<Rc<Native>>>,
    /// The name, as a map's key.
    pub key: Value,
    pub(crate) slot: SlotCache,
    pub(crate) field: LookupCache,
}

impl Member {
    /// The index of the unit's field of this name, unless that is a `node_path`.
    #[inline(always)]
    pub fn field_in(&self, unit: &Unit) -> Option<usize> {
        self.field.get(unit, || unit.plain_field(&self.name))
    }

    /// The setter that goes with one of its getters.
    #[inline]
    pub fn setter_for(&self, getter: &Native) -> Option<&Rc<Native>> {
        self.setters.get(self.getters.iter().position(|known| std::ptr::eq(&**known, getter))?)?.as_ref()
    }
}

/// A call that is not known to be to a script function.
#[derive(Clone)]
pub struct Callee {
    pub name: Text,
    /// The host's functions of this name and number of arguments.
    pub natives: Vec<Rc<Native>>,
    /// Whether Rhai's library has a function of this name.
    pub in_library: bool,
    /// Written as `receiver.name()`, so a node's script or a map's closure can answer it.
    pub is_method: bool,
    /// Through the library, or through a closure that gets the receiver as `this`.
    pub may_change_receiver: bool,
    pub changes_in_library: bool,
    pub changes_in_host: bool,
    pub(crate) takes_callback: bool,
    pub builtin: Option<Builtin>,
    /// The name, as a map's key.
    pub(crate) key: Value,
    pub(crate) function: LookupCache,
}

impl Callee {
    /// `push`, for what is known to be an array.
    pub(crate) fn push() -> Self {
        Self {
            name: "push".into(),
            natives: Vec::new(),
            in_library: true,
            is_method: false,
            may_change_receiver: true,
            changes_in_library: true,
            changes_in_host: false,
            takes_callback: false,
            builtin: Some(Builtin::Push),
            key: Value::Unit,
            function: LookupCache::default(),
        }
    }

    /// The index of the unit's function of this name. Each callee is always given the same number of arguments.
    #[inline(always)]
    pub fn function_in(&self, unit: &Unit, arguments: usize) -> Option<usize> {
        self.function.get(unit, || unit.function(&self.name, arguments))
    }
}

/// A polymorphic inline cache: what a name was in the last units that it was looked up in. It has two entries, since
/// scripts often take turns.
#[derive(Clone, Default)]
pub(crate) struct LookupCache([Cell<(u64, Option<u32>)>; 2]);

impl LookupCache {
    #[inline(always)]
    pub(crate) fn get(&self, unit: &Unit, look_up: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let [newer, older] = &self.0;
        if newer.get().0 != unit.id {
            newer.swap(older);
            if newer.get().0 != unit.id {
                newer.set((unit.id, look_up().map(|index| index as u32)));
            }
        }
        newer.get().1.map(|index| index as usize)
    }
}

/// A top-level `const`. It has its value once the unit is loaded.
pub struct Constant {
    pub name: Text,
    pub value: crate::Settled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(pub usize);

#[derive(Clone)]
pub struct Local {
    pub name: Text,
    /// One for the variable and every capture of it.
    pub(crate) usage: Rc<Usage>,
}

#[derive(Default)]
pub(crate) struct Usage {
    pub captured: Cell<bool>,
    pub changed: Cell<bool>,
    /// Whether it starts as a closure that changes its `this`.
    pub changes_this: Cell<bool>,
}

impl Local {
    /// A captured variable that never changes is copied instead, which no script can tell.
    pub(crate) fn is_cell(&self) -> bool {
        self.usage.captured.get() && self.usage.changed.get()
    }
}

impl Expr {
    pub fn operation(&self) -> Option<&Operation> {
        match &self.kind {
            ExprKind::Operation(operation) => Some(operation),
            _ => None,
        }
    }

    pub fn is_await(&self) -> bool {
        self.operation().is_some_and(|operation| matches!(operation.site.op, Op::Await))
    }

    /// Its value, if that is known without running anything.
    pub fn known_value(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Literal(value) => Some(value),
            ExprKind::Constant(constant) => constant.value.get(),
            _ => None,
        }
    }

    /// The expressions directly inside, in the order in which they first run.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (many, [first, second]): (&[Expr], [Option<&Expr>; 2]) = match &self.kind {
            ExprKind::Literal(_)
            | ExprKind::Constant(_)
            | ExprKind::Local(_)
            | ExprKind::This
            | ExprKind::Continue => (&[], [None, None]),
            ExprKind::Block(all) | ExprKind::And(all) | ExprKind::Or(all) | ExprKind::Coalesce(all) => {
                (all, [None, None])
            }
            ExprKind::Let(_, value) | ExprKind::Break(value) | ExprKind::Return(value) => {
                (&[], [Some(value), None])
            }
            ExprKind::If(parts) => (&**parts, [None, None]),
            ExprKind::Loop(repeat) => match &repeat.head {
                LoopHead::While(head) | LoopHead::For { items: head, .. } => {
                    (&[], [Some(head), Some(&repeat.body)])
                }
                LoopHead::Do { condition, .. } => (&[], [Some(&repeat.body), Some(condition)]),
            },
            ExprKind::Try(attempt) => (&[], [Some(&attempt.body), Some(&attempt.handler)]),
            ExprKind::Operation(operation) => (&operation.operands, [operation.root.as_ref(), None]),
        };
        many.iter().chain(first).chain(second)
    }

    /// Whether `test` holds for this expression or any inside it. Closures' bodies are not inside.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        test(self) || self.children().any(|child| child.any(test))
    }

    /// Visits this expression and all inside it.
    pub fn visit(&self, visit: &mut impl FnMut(&Expr)) {
        self.any(&mut |expr| {
            visit(expr);
            false
        });
    }

    /// The local that this very operation may change.
    pub(crate) fn changed_local(&self) -> Option<LocalId> {
        match self.operation().filter(|operation| operation.site.op.changes_root())?.root {
            Some(Expr { kind: ExprKind::Local(root), .. }) => Some(root),
            _ => None,
        }
    }

    /// Whether running it can change that local.
    pub(crate) fn changes(&self, local: LocalId) -> bool {
        self.any(&mut |expr| expr.changed_local() == Some(local))
    }
}
