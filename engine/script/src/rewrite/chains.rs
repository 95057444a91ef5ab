//! Chains such as `this.rows[y][x].hurt(1).name`, read or assigned to.
//!
//! Rhai evaluates all of a chain's indices and arguments first, then its root, then its links. A chain
//! becomes one operation for each stretch up to a call, with operands hoisted where order could show.

use rhai::{ASTFlags, FnCallExpr, ImmutableString, Position};

use super::calls::after;
use super::{Rewriter, literal, operation};
use crate::Value;
use crate::ir::{BinaryOp, Callee, Expr, ExprKind, Op, Path, Step};

/// Where a chain starts.
pub(super) struct Root {
    pub expr: Expr,
    /// In an initializer, a field's bare name is a step from `this`.
    pub steps: Vec<Step>,
    pub constant: Option<(crate::Text, Position)>,
}

impl Root {
    pub fn of(expr: Expr) -> Self {
        Self { expr, steps: Vec::new(), constant: None }
    }
}

struct Link<'a> {
    kind: LinkKind<'a>,
    position: Position,
    /// Written `?.` or `?[`: on `()`, the rest of the chain is skipped.
    optional: bool,
    operands: Vec<Expr>,
}

#[derive(Clone, Copy)]
enum LinkKind<'a> {
    Member(&'a ImmutableString),
    Index { bracket: Position },
    Call(&'a FnCallExpr),
}

/// What is done at the end of a chain.
enum End {
    Read,
    Assign { value: Expr, op: Option<BinaryOp>, position: Position },
}

impl<'a> Rewriter<'a> {
    pub(super) fn chain(&mut self, chain: &'a rhai::Expr) -> Expr {
        self.chain_to(chain, End::Read)
    }

    pub(super) fn assignment(
        &mut self,
        assignment: &rhai::OpAssignment,
        sides: &'a rhai::BinaryExpr,
    ) -> Expr {
        let symbol = assignment.get_op_assignment_info().map(|info| info.5);
        let op = BinaryOp::ALL.iter().find(|(_, known)| Some(*known) == symbol).map(|&(op, _)| op);
        let around = self.context;
        sides.lhs.walk(&mut Vec::new(), &mut |nodes| {
            if let Some(rhai::ASTNode::Expr(part)) = nodes.last() {
                self.add_to_context(part);
            }
            true
        });
        let value = self.expr(&sides.rhs);
        self.context = around;
        self.chain_to(&sides.lhs, End::Assign { value, op, position: assignment.position() })
    }

    fn chain_to(&mut self, chain: &'a rhai::Expr, mut end: End) -> Expr {
        let mut links = Vec::new();
        let start = match chain {
            rhai::Expr::Dot(sides, ..) | rhai::Expr::Index(sides, ..) => &sides.lhs,
            name => name,
        };
        let mut root = match start {
            rhai::Expr::Variable(variable, _, position) => self.name(&variable.1, &variable.2, *position),
            other => Root::of(self.expr(other)),
        };
        let around = self.context;
        self.add_to_context(start);
        self.links(chain, &mut links);
        self.context = around;

        let optional = links.iter().any(|link| link.optional);
        let first_call = links.iter().position(|link| matches!(link.kind, LinkKind::Call(_)));
        let mut later =
            links.iter().skip(first_call.map_or(usize::MAX, |call| call + 1)).flat_map(|link| &link.operands);
        let mut first = Vec::new();
        if optional || later.any(|operand| operand.known_value().is_none()) {
            if let End::Assign { value, .. } = &mut end {
                self.hoist(value, &mut first);
            }
            links
                .iter_mut()
                .flat_map(|link| &mut link.operands)
                .for_each(|operand| self.hoist(operand, &mut first));
        }
        if optional && !matches!(root.expr.kind, ExprKind::Local(_)) {
            self.hoist(&mut root.expr, &mut first);
        }
        let folded = self.fold(root, &mut links, 0, end);
        after(first, folded)
    }

    /// Adds a chain's root, member or index to the context, where it is a name or a literal.
    fn add_to_context(&mut self, part: &rhai::Expr) {
        match part {
            rhai::Expr::Variable(variable, ..) => self.extend_context(&variable.1),
            rhai::Expr::Property(names, _) => self.extend_context(&names.2),
            rhai::Expr::StringConstant(text, _) => self.extend_context(text),
            rhai::Expr::IntegerConstant(index, _) => self.extend_context(index),
            _ => {}
        }
    }

    /// Flattens Rhai's form, in which each link holds the rest of the chain.
    fn links(&mut self, chain: &'a rhai::Expr, links: &mut Vec<Link<'a>>) {
        use rhai::Expr::{Dot, Index, MethodCall, Property};
        let (Dot(sides, flags, bracket) | Index(sides, flags, bracket)) = chain else { return };
        let (link, rest) = match &sides.rhs {
            rest @ (Dot(next, ..) | Index(next, ..)) if !flags.contains(ASTFlags::BREAK) => {
                (&next.lhs, Some(rest))
            }
            last => (last, None),
        };
        self.add_to_context(link);
        let (kind, position, operands) = match (chain, link) {
            (Dot(..), Property(names, position)) => (LinkKind::Member(&names.2), *position, Vec::new()),
            (Dot(..), MethodCall(call, position)) => (LinkKind::Call(call), *position, self.arguments(call)),
            (_, index) => {
                (LinkKind::Index { bracket: *bracket }, index.start_position(), vec![self.expr(index)])
            }
        };
        links.push(Link { kind, position, optional: flags.contains(ASTFlags::NEGATED), operands });
        if let Some(rest) = rest {
            self.links(rest, links);
        }
    }

    /// The chain from `root` on. Its first `plain` links are neither calls nor optional.
    fn fold(&mut self, root: Root, links: &mut [Link<'a>], plain: usize, end: End) -> Expr {
        let stop =
            links.iter().skip(plain).position(|link| link.optional || matches!(link.kind, LinkKind::Call(_)));
        let Some(stop) = stop.map(|stop| plain + stop) else { return self.finish(root, links, end) };
        let position = links[stop].position;
        if std::mem::take(&mut links[stop].optional) {
            let fields = root.steps.iter().filter_map(|step| match step {
                Step::Member(field) => Some(Step::Member(self.api.member(&field.name, field.position))),
                Step::Index { .. } => None,
            });
            let twin = Root { steps: fields.collect(), ..Root::of(root.expr.clone()) };
            let tested = self.finish(twin, &links[..stop], End::Read);
            let nothing = literal(Value::Unit, position);
            let is_nothing =
                operation(Op::Binary(BinaryOp::Equal), position, vec![tested, nothing.clone()], None);
            let rest = self.fold(root, links, stop, end);
            return Expr { kind: ExprKind::If(Box::new([is_nothing, nothing, rest])), position };
        }

        let (stretch, rest) = links.split_at_mut(stop + 1);
        let (path, [Link { kind: LinkKind::Call(call), operands: arguments, .. }]) =
            stretch.split_at_mut(stop)
        else {
            unreachable!("a stretch stops at an optional link or a call")
        };
        let callee = self.api.callee(&call.name, arguments.len() + 1, true, self.in_test);
        let (root, indices) = self.extend(root, path);
        let mut result = self.method_on(root, indices, callee, std::mem::take(arguments), position);
        let mut first = Vec::new();
        if rest.iter().any(|link| link.optional) {
            self.hoist(&mut result, &mut first);
        }
        let folded = self.fold(Root::of(result), rest, 0, end);
        after(first, folded)
    }

    /// The root with the links as further steps, and their indices.
    fn extend(&self, mut root: Root, links: &[Link]) -> (Root, Vec<Expr>) {
        root.steps.extend(links.iter().filter_map(|&Link { kind, position, .. }| match kind {
            LinkKind::Member(name) => Some(Step::Member(self.api.member(name, position))),
            LinkKind::Index { bracket } => Some(Step::Index { position, bracket }),
            LinkKind::Call(_) => None,
        }));
        (root, links.iter().flat_map(|link| link.operands.iter().cloned()).collect())
    }

    fn finish(&mut self, root: Root, links: &[Link], end: End) -> Expr {
        let (root, mut operands) = self.extend(root, links);
        let End::Assign { value, op, position } = end else {
            let Some(last) =
                links.last().map(|link| link.position).or(root.steps.first().map(|_| root.expr.position))
            else {
                return root.expr;
            };
            return operation(
                Op::Read(Path { steps: root.steps, constant: None }),
                last,
                operands,
                Some(root.expr),
            );
        };
        let is_fixed = matches!(root.expr.kind, ExprKind::Constant(_)) || root.steps.is_empty();
        match (&root.constant, &root.expr.kind) {
            (Some((name, at)), _) if is_fixed => {
                return self.error(*at, format!("`{name}` is a constant"), None);
            }
            (_, ExprKind::This) if is_fixed => {
                return self.error(root.expr.position, "`this` is always the node", None);
            }
            _ => {}
        }
        operands.insert(0, value);
        self.at_path(root, |path| Op::Assign(path, op), operands, position)
    }

    pub(super) fn method_on(
        &mut self,
        root: Root,
        mut operands: Vec<Expr>,
        mut callee: Callee,
        arguments: Vec<Expr>,
        position: Position,
    ) -> Expr {
        let binds_this = callee.takes_callback || callee.name == "call";
        callee.may_change_receiver |= (binds_this
            && arguments.iter().any(|argument| self.changes_this(argument)))
            || (callee.is_method && self.closure_keys.iter().any(|key| callee.name == key));
        operands.extend(arguments);
        self.at_path(root, |path| Op::Method(path, callee), operands, position)
    }

    /// Whether it is known to be a closure that changes its `this`.
    pub(super) fn changes_this(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Local(id) => self.scopes.local(*id).usage.changes_this.get(),
            ExprKind::Operation(operation) if let Op::Closure(link) = &operation.site.op => {
                let closure = &self.unnamed[link.index - self.named.len()];
                closure.this.is_some_and(|this| closure.locals[this.0].usage.changed.get())
            }
            _ => false,
        }
    }

    fn at_path(
        &mut self,
        root: Root,
        op: impl FnOnce(Path) -> Op,
        operands: Vec<Expr>,
        position: Position,
    ) -> Expr {
        let op = op(Path { steps: root.steps, constant: root.constant });
        if let (ExprKind::Local(id), true) = (&root.expr.kind, op.changes_root()) {
            self.scopes.local(*id).usage.changed.set(true);
        }
        operation(op, position, operands, Some(root.expr))
    }
}
