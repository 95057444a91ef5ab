//! Infers an expression's type from tokens, since a half-typed file seldom parses. The rules are in [`crate::infer`].

use std::ops::Range;
use std::rc::Rc;

use hotfoot_game::project::attachments::Spot;
use hotfoot_game::project::tokens::Token::{Symbol, Text, Word};
use hotfoot_game::project::tokens::is_number;
use hotfoot_script::api::Role;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Global, Hook, Kind, Native, Value};

use super::EntryKind;
use super::locals::{Local, Origin};
use super::lookup::Lookup;
use super::outline::{Declaration, Outline};
use crate::check::subject::Subject;
use crate::infer::known::{Detail, Known};
use crate::infer::nodes::Nodes;
use crate::infer::variables::Write;

/// The recursion limit for nested expressions, including those reached through names.
const DEPTH: usize = 48;

impl Lookup<'_> {
    pub fn infer(&mut self, script: &Outline, range: Range<usize>) -> Known {
        if self.depth == DEPTH || self.steps_left == 0 {
            return Known::anything();
        }
        (self.depth, self.steps_left) = (self.depth + 1, self.steps_left - 1);
        let known = self.expression(script, range);
        self.depth -= 1;
        known
    }

    fn expression(&mut self, script: &Outline, range: Range<usize>) -> Known {
        let (mut at, mut so_far) = (range.start, None::<Known>);
        while at < range.end {
            match script.token(at) {
                Symbol(b'+' | b'-' | b'*' | b'/' | b'%') => at += 1,
                Symbol(b'|') if so_far.is_none() => return Known::of(Kind::Closure.only()),
                Symbol(b'<' | b'>' | b'=' | b'!' | b'&' | b'|') => return Known::of(Kind::Bool.only()),
                Symbol(b'?') => break,
                _ => {
                    let right = self.chain(script, &mut at, range.end);
                    let is_vector = |known: &Known| known.kind() == Some(Kind::Vector);
                    so_far = Some(match so_far {
                        Some(left) if is_vector(&left) || is_vector(&right) => Known::of(Kind::Vector.only()),
                        Some(left) => Known::of_operator(BinaryOp::Add, &left, &right),
                        None => right,
                    });
                }
            }
        }
        so_far.unwrap_or_else(Known::anything)
    }

    /// Infers a value with the members, calls and indices after it, and advances `at` past them.
    fn chain(&mut self, script: &Outline, at: &mut usize, end: usize) -> Known {
        let mut known = self.primary(script, at, end);
        while *at < end {
            let start = *at;
            (known, *at) = match script.ahead(start) {
                [Symbol(b'?'), Symbol(b'.' | b'['), _] => (known, start + 1),
                [Symbol(b'.'), Word(_), Symbol(b'(')] => {
                    (self.call(script, start + 1, Some(known)), script.after(start + 2))
                }
                [Symbol(b'.'), Word(name), _] => (self.member(&known, name), start + 2),
                [Symbol(b'['), ..] => (known.item(), script.after(start)),
                _ => break,
            };
        }
        known
    }

    fn primary(&mut self, script: &Outline, at: &mut usize, end: usize) -> Known {
        let start = *at;
        let known;
        (known, *at) = match script.ahead(start) {
            [Word(whole), Symbol(b'.'), Word(fraction), _] if is_number(whole) && is_number(fraction) => {
                (Known::of(Kind::Float.only()), start + 3)
            }
            [Word(word), ..] if is_number(word) => (Known::of(Kind::Int.only()), start + 1),
            [Word("true" | "false"), ..] => (Known::of(Kind::Bool.only()), start + 1),
            [Word("if"), ..] => {
                let block = script.level(start..end).find(|&at| script.token(at) == Symbol(b'{'));
                (block.map_or_else(Known::anything, |block| self.infer(script, script.inside(block))), end)
            }
            [Word(module), Symbol(b':'), Symbol(b':'), Word(name)] => {
                let constant = self.module(script, module).and_then(|module| {
                    Some(self.value_of(&module, module.declared(EntryKind::Constant, name)?))
                });
                let is_call = script.token(start + 4) == Symbol(b'(');
                (
                    constant.unwrap_or_else(Known::anything),
                    if is_call { script.after(start + 4) } else { start + 4 },
                )
            }
            [Word(_), Symbol(b'('), ..] => (self.call(script, start, None), script.after(start + 1)),
            [Word(_), ..] => (self.variable(script, start), start + 1),
            [Text(text), ..] => (Known::literal(&Value::from(text)), start + 1),
            [Symbol(b'('), ..] => (self.infer(script, script.inside(start)), script.after(start)),
            [Symbol(b'['), ..] => {
                let items = script.items(start).into_iter().map(|item| ("".into(), self.infer(script, item)));
                (Known::with(Kind::Array, Detail::Parts(items.collect())), script.after(start))
            }
            [Symbol(b'#'), Symbol(b'{'), ..] => {
                let entry = |item: Range<usize>| {
                    (script.text(item.start).into(), self.infer(script, item.start + 2..item.end))
                };
                let entries = script.items(start + 1).into_iter().map(entry).collect();
                (Known::with(Kind::Map, Detail::Parts(entries)), script.after(start + 1))
            }
            _ => (Known::anything(), end),
        };
        known
    }

    pub fn module(&mut self, script: &Outline, name: &str) -> Option<Rc<Outline>> {
        self.outline(&script.module_path(script.declared(EntryKind::Module, name)?)?)
    }

    fn variable(&mut self, script: &Outline, at: usize) -> Known {
        let name = script.text(at);
        if let Some(local) = script.locals(at).iter().find(|local| script.text(local.name) == name) {
            return self.local(script, local);
        }
        let field = || script.declared(EntryKind::Field, name).filter(|field| script.is_visible(field, at));
        if let Some(declaration) = script.declared(EntryKind::Constant, name).or_else(field) {
            return self.value_of(script, declaration);
        }
        let is_autoload = self.project.settings.autoloads.iter().any(|autoload| autoload.name == name);
        match self.api.globals().iter().find(|global| global.name == name).map(|global| &global.meaning) {
            Some(Global::Constant(value)) => Known::literal(value),
            Some(Global::Node) => Known::node(self.scene(script, at)),
            None if name == "this" => Known::node(self.this(script)),
            None if is_autoload => Known::node(self.survey(script, |survey| survey.global(name))),
            None => Known::anything(),
        }
    }

    pub fn local(&mut self, script: &Outline, local: &Local) -> Known {
        match &local.origin {
            Origin::Value(value) => self.infer(script, value.clone()).named(),
            Origin::Item(items) => self.infer(script, items.clone()).item(),
            Origin::Parameter(function) => {
                // Helper functions usually take a hook's parameters under the same names.
                let is_of = |hook: Hook| {
                    script.text(*function) == hook.name() || hook.parameters() == [script.text(local.name)]
                };
                Hook::ALL.into_iter().find(|&hook| is_of(hook)).map_or_else(Known::anything, Known::given_to)
            }
            Origin::Unknown => Known::anything(),
        }
    }

    pub fn value_of(&mut self, script: &Outline, declaration: &Declaration) -> Known {
        let value = script.tunable_argument(declaration, 0).unwrap_or(declaration.value.clone());
        let first = self.infer(script, value);
        let is_empty =
            first.parts().is_some_and(|parts| parts.is_empty()) && first.kind() == Some(Kind::Array);
        // Any other initial value gives a good enough type for an editor.
        if declaration.kind != EntryKind::Field || (first.kind().is_some() && !is_empty) {
            return first.named();
        }
        let field = [Word("this"), Symbol(b'.'), script.token(declaration.name)];
        let mut writes = Vec::new();
        for at in (0..script.last()).filter(|&at| script.behind(at) == field) {
            let (path, value) = match script.ahead(at) {
                [Symbol(b'='), next, _] if next != Symbol(b'=') => {
                    (vec![], at + 1..script.expression_end(at + 1))
                }
                [Symbol(b'.'), Word("push"), Symbol(b'(')] => (vec![None], script.inside(at + 2)),
                _ => continue,
            };
            // An unknown type would swallow the known ones in the union.
            let value = Some(self.infer(script, value)).filter(|value| value.kind().is_some());
            writes.extend(value.map(|value| Write { path, ..Write::assign(value) }));
        }
        let first = if first.kind().is_some() { first } else { Known::of(Kind::Unit.only()) };
        first.field_after(&writes)
    }

    pub fn member(&mut self, owner: &Known, name: &str) -> Known {
        if let Some(keys) = owner.keys() {
            return keys.get(name).cloned().unwrap_or_else(Known::anything);
        }
        let property = owner.property(self.api, name).unwrap_or_else(Known::anything);
        let Some(nodes) = owner.nodes() else { return property };
        let scripts = if nodes.has_any_script && property.kind().is_some() {
            Vec::new()
        } else {
            self.scripts_of(&nodes)
        };
        let field =
            scripts.iter().find_map(|script| Some((script, script.declared(EntryKind::Field, name)?)));
        let children = self.children_named(&nodes, name);
        match field {
            Some((script, field)) => self.value_of(script, field),
            None if name == "parent" => Known::node(self.find(&nodes, "..")),
            None if children.types != 0 => Known::node(children),
            None => property,
        }
    }

    /// The engine's functions that the call at that token may resolve to.
    pub fn callees(&self, script: &Outline, name: usize, receiver: Option<&Known>) -> Vec<Rc<Native>> {
        let is_own = script.declared(EntryKind::Function, script.text(name)).is_some();
        let fits = |native: &&Rc<Native>| match receiver {
            Some(receiver) => receiver.offers(native),
            None => native.owner.is_empty() && !is_own,
        };
        self.api.named(script.text(name), Role::Function).filter(fits).cloned().collect()
    }

    pub fn call(&mut self, script: &Outline, name: usize, receiver: Option<Known>) -> Known {
        let natives = self.callees(script, name, receiver.as_ref());
        let given = script.items(name + 1).into_iter().map(|item| self.infer(script, item));
        let arguments: Vec<_> = receiver.into_iter().chain(given).collect();
        if let Some(first) = natives.first().filter(|first| first.returns.contains(Kind::Node))
            && let Some(subject) = first.parameters.get(1).and_then(|it| Subject::of_parameter(first, it))
            && let Some(node) = self.node_given(subject, &arguments)
        {
            return node;
        }
        let fits = |native: &&Rc<Native>| {
            native.takes(arguments.len())
                && native.parameters.iter().zip(&arguments).all(|(parameter, given)| given.may_fit(parameter))
        };
        // The arguments may be half typed.
        let is_complete = natives.iter().any(|native| fits(&native));
        let natives: Vec<_> = natives.iter().filter(|native| !is_complete || fits(native)).collect();
        Known::of_call(script.text(name), &natives, &arguments)
    }

    /// The node that a node's method finds or creates from its first argument.
    fn node_given(&mut self, subject: Subject, arguments: &[Known]) -> Option<Known> {
        let [receiver, named, rest @ ..] = arguments else { return None };
        let text = named.text()?;
        let nodes = match subject {
            Subject::NodePath => return Some(Known::node(self.find(&receiver.nodes()?, text))),
            Subject::Member => return Some(self.members_along(receiver.clone(), text)),
            Subject::NodeType => Nodes::added(text)?,
            Subject::Scene => Nodes::instantiated(self.root(text)?),
            _ => return None,
        };
        let properties = rest.first().and_then(Known::parts).unwrap_or_default();
        let typed = properties.iter().filter(|(_, value)| value.text().is_some_and(|text| !text.is_empty()));
        Some(Known::node(nodes.with_properties(&typed.cloned().collect::<Vec<_>>())))
    }

    /// The type at the end of a chain such as `Sprite.tint`.
    pub fn members_along(&mut self, owner: Known, chain: &str) -> Known {
        chain.split_terminator('.').fold(owner, |owner, name| self.member(&owner, name))
    }

    pub fn root(&mut self, written: &str) -> Option<Rc<Spot>> {
        self.blueprint(written).map(Spot::root)
    }
}

impl Outline {
    /// A field's bare name is in scope only in its own declaration and those of later fields.
    pub fn is_visible(&self, field: &Declaration, at: usize) -> bool {
        let outer = self.declarations.iter().take_while(|it| it.start < at).last();
        field.name == at
            || outer.is_some_and(|outer| {
                outer.kind == EntryKind::Field && field.start < outer.start && at <= outer.end
            })
    }

    /// An argument of the `tunable(…)` that a field is given.
    pub fn tunable_argument(&self, field: &Declaration, index: usize) -> Option<Range<usize>> {
        let is_tunable = self.ahead(field.value.start) == [Word("tunable"), Symbol(b'(')];
        is_tunable.then(|| self.items(field.value.start + 1).into_iter().nth(index)).flatten()
    }
}
