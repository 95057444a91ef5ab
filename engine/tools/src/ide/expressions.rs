//! Reads an expression from tokens, since a half-typed file seldom parses, and asks [`crate::infer`] for its type.

use std::ops::Range;
use std::rc::Rc;

use hotfoot_game::project::lexer::Token::{Symbol, Text, Word};
use hotfoot_game::project::lexer::is_number;
use hotfoot_script::api::Role;
use hotfoot_script::ir::BinaryOp;
use hotfoot_script::{Global, Hook, Kind, Native, Value};
use hotfoot_world::StringKind;

use super::SymbolKind;
use super::locals::{LocalOrigin, LocalVariable};
use super::lookup::Lookup;
use super::outline::{ScriptOutline, TopLevelItem};
use crate::infer::calls::{arguments_fit, parameter_of_kind};
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::nodes::NodeSet;
use crate::infer::variables::Write;

/// The recursion limit for nested expressions, including those reached through names.
const MAX_INFERENCE_DEPTH: usize = 48;

impl Lookup<'_> {
    pub fn infer(&mut self, script: &ScriptOutline, range: Range<usize>) -> InferredType {
        if self.depth == MAX_INFERENCE_DEPTH || self.steps_left == 0 {
            return InferredType::any();
        }
        (self.depth, self.steps_left) = (self.depth + 1, self.steps_left - 1);
        let inferred = self.expression(script, range);
        self.depth -= 1;
        inferred
    }

    fn expression(&mut self, script: &ScriptOutline, range: Range<usize>) -> InferredType {
        let (mut at, mut so_far) = (range.start, None::<InferredType>);
        while at < range.end {
            match script.token(at) {
                Symbol(b'+' | b'-' | b'*' | b'/' | b'%') => at += 1,
                Symbol(b'|') if so_far.is_none() => return InferredType::of(Kind::Closure.only()),
                Symbol(b'<' | b'>' | b'=' | b'!' | b'&' | b'|') => {
                    return InferredType::of(Kind::Bool.only());
                }
                Symbol(b'?') => break,
                _ => {
                    let right = self.chain(script, &mut at, range.end);
                    so_far = Some(match so_far {
                        Some(left) => InferredType::likely_of_operator(BinaryOp::Add, &left, &right),
                        None => right,
                    });
                }
            }
        }
        so_far.unwrap_or_else(InferredType::any)
    }

    /// Infers a value with the members, calls and indices after it, and advances `at` past them.
    fn chain(&mut self, script: &ScriptOutline, at: &mut usize, end: usize) -> InferredType {
        let mut inferred = self.primary(script, at, end);
        while *at < end {
            let start = *at;
            (inferred, *at) = match script.ahead(start) {
                [Symbol(b'?'), Symbol(b'.' | b'['), _] => (inferred, start + 1),
                [Symbol(b'.'), Word(_), Symbol(b'(')] => {
                    (self.call(script, start + 1, Some(inferred)), script.after(start + 2))
                }
                [Symbol(b'.'), Word(name), _] => (self.member(&inferred, name), start + 2),
                [Symbol(b'['), ..] => (inferred.item(), script.after(start)),
                _ => break,
            };
        }
        inferred
    }

    fn primary(&mut self, script: &ScriptOutline, at: &mut usize, end: usize) -> InferredType {
        let start = *at;
        let inferred;
        (inferred, *at) = match script.ahead(start) {
            [Word(whole), Symbol(b'.'), Word(fraction), _] if is_number(whole) && is_number(fraction) => {
                (InferredType::of(Kind::Float.only()), start + 3)
            }
            [Word(word), ..] if is_number(word) => (InferredType::of(Kind::Int.only()), start + 1),
            [Word("true" | "false"), ..] => (InferredType::of(Kind::Bool.only()), start + 1),
            [Word("await"), ..] => (InferredType::any(), end),
            [Word("if"), ..] => {
                let block = script.level(start..end).find(|&at| script.token(at) == Symbol(b'{'));
                (block.map_or_else(InferredType::any, |block| self.infer(script, script.inside(block))), end)
            }
            [Word(module), Symbol(b':'), Symbol(b':'), Word(name)] => {
                let constant = self
                    .module(script, module)
                    .and_then(|module| self.declared_value(&module, SymbolKind::Constant, name));
                let is_call = script.token(start + 4) == Symbol(b'(');
                (
                    constant.unwrap_or_else(InferredType::any),
                    if is_call { script.after(start + 4) } else { start + 4 },
                )
            }
            [Word(_), Symbol(b'('), ..] => (self.call(script, start, None), script.after(start + 1)),
            [Word(_), ..] => (self.variable(script, start), start + 1),
            [Text(text), ..] => (InferredType::literal(&Value::from(text)), start + 1),
            [Symbol(b'('), ..] => (self.infer(script, script.inside(start)), script.after(start)),
            [Symbol(b'['), ..] => {
                let items = script.items(start).into_iter().map(|item| ("".into(), self.infer(script, item)));
                (InferredType::with(Kind::Array, TypeDetail::Parts(items.collect())), script.after(start))
            }
            [Symbol(b'#'), Symbol(b'{'), ..] => {
                let entry = |item: Range<usize>| {
                    (script.text(item.start).into(), self.infer(script, item.start + 2..item.end))
                };
                let entries = script.items(start + 1).into_iter().map(entry).collect();
                (InferredType::with(Kind::Map, TypeDetail::Parts(entries)), script.after(start + 1))
            }
            _ => (InferredType::any(), end),
        };
        inferred
    }

    pub fn module(&mut self, script: &ScriptOutline, name: &str) -> Option<Rc<ScriptOutline>> {
        let bases = self.bases(script);
        let mut all = [script].into_iter().chain(bases.iter().map(|base| &**base));
        match all.find_map(|script| script.module_path(script.declared(SymbolKind::Module, name)?)) {
            Some(path) => self.outline(&path),
            None => bases.first().filter(|_| name == "base").cloned(),
        }
    }

    /// The type of a declaration of the script, or of one that it extends.
    fn declared_value(
        &mut self,
        script: &ScriptOutline,
        kind: SymbolKind,
        name: &str,
    ) -> Option<InferredType> {
        let bases = self.bases(script);
        let mut all = [script].into_iter().chain(bases.iter().map(|base| &**base));
        all.find_map(|script| Some(self.value_of(script, script.declared(kind, name)?)))
    }

    fn variable(&mut self, script: &ScriptOutline, at: usize) -> InferredType {
        let name = script.text(at);
        if let Some(local) = script.locals(at).iter().find(|local| script.text(local.name) == name) {
            return self.local(script, local);
        }
        let field = || script.declared(SymbolKind::Field, name).filter(|field| script.is_visible(field, at));
        if let Some(declaration) = script.declared(SymbolKind::Constant, name).or_else(field) {
            return self.value_of(script, declaration);
        }
        if let Some(inherited) = self.declared_value(script, SymbolKind::Constant, name) {
            return inherited;
        }
        let is_autoload = self.project.settings.autoloads.iter().any(|autoload| autoload.name == name);
        match self
            .api
            .globals()
            .iter()
            .find(|global| global.name == name && !is_autoload)
            .map(|global| &global.meaning)
        {
            Some(Global::Constant(value)) => InferredType::literal(value),
            Some(Global::Node) => InferredType::node(self.scene(script, at)),
            None if name == "this" => InferredType::node(self.this(script)),
            None if is_autoload => InferredType::node(self.resolver().global(name)),
            None => InferredType::any(),
        }
    }

    pub fn local(&mut self, script: &ScriptOutline, local: &LocalVariable) -> InferredType {
        match &local.origin {
            LocalOrigin::Value(value) => self.infer(script, value.clone()).named(),
            LocalOrigin::Item(items) => self.infer(script, items.clone()).item(),
            LocalOrigin::Parameter(function) => {
                // Helper functions usually take a hook's parameters under the same names.
                let is_of = |hook: Hook| {
                    script.text(*function) == hook.name() || hook.parameters() == [script.text(local.name)]
                };
                Hook::ALL
                    .into_iter()
                    .find(|&hook| is_of(hook))
                    .map_or_else(InferredType::any, InferredType::hook_parameter)
            }
            LocalOrigin::Unknown => InferredType::any(),
        }
    }

    pub fn value_of(&mut self, script: &ScriptOutline, declaration: &TopLevelItem) -> InferredType {
        let value = script.tunable_argument(declaration, 0).unwrap_or(declaration.value.clone());
        if let [Word("node_path"), Symbol(b'('), Text(path)] = script.ahead(value.start) {
            let this = self.this(script);
            return InferredType::node(if path.is_empty() {
                NodeSet::any().into()
            } else {
                self.resolver().find(&this, path)
            });
        }
        let first = self.infer(script, value);
        let is_empty =
            first.parts().is_some_and(|parts| parts.is_empty()) && first.kind() == Some(Kind::Array);
        // Any other initial value gives a good enough type for an editor.
        if declaration.kind != SymbolKind::Field || (first.kind().is_some() && !is_empty) {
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
        let first = if first.kind().is_some() { first } else { InferredType::of(Kind::Unit.only()) };
        first.field_after_writes(&writes)
    }

    pub fn member(&mut self, owner: &InferredType, name: &str) -> InferredType {
        let Some(nodes) = owner.nodes() else {
            let key = owner.keys().and_then(|keys| keys.get(name).cloned());
            return key.or_else(|| owner.property(self.api, name)).unwrap_or_else(InferredType::any);
        };
        let mut resolver = self.resolver();
        let members = resolver.member(&nodes, &name.into());
        let types: Vec<_> =
            members.iter().filter_map(|member| resolver.member_type(&nodes, member)).collect();
        // The index misses a field that follows an unclosed function, so a name that resolves to nothing may be one.
        let is_field = types.is_empty() || (types.len() < members.len() && !nodes.has_any_script);
        let field = is_field.then(|| self.field(&nodes, name)).flatten();
        field.unwrap_or_else(|| InferredType::union_of(types))
    }

    /// Reads the field's declaration from tokens, since its script may not parse.
    fn field(&mut self, nodes: &NodeSet, name: &str) -> Option<InferredType> {
        let scripts = self.scripts_of(nodes);
        scripts
            .iter()
            .find_map(|script| Some(self.value_of(script, script.declared(SymbolKind::Field, name)?)))
    }

    /// The engine's functions that the call at that token may resolve to.
    pub fn callees(
        &self,
        script: &ScriptOutline,
        name: usize,
        receiver: Option<&InferredType>,
    ) -> Vec<Rc<Native>> {
        let is_own = script.declared(SymbolKind::Function, script.text(name)).is_some();
        let fits = |native: &&Rc<Native>| match receiver {
            Some(receiver) => receiver.has_member(native),
            None => native.owner.is_empty() && !is_own,
        };
        self.api.named(script.text(name), Role::Function).filter(fits).cloned().collect()
    }

    pub fn call(
        &mut self,
        script: &ScriptOutline,
        name: usize,
        receiver: Option<InferredType>,
    ) -> InferredType {
        let natives = self.callees(script, name, receiver.as_ref());
        let given = script.items(name + 1).into_iter().map(|item| self.infer(script, item));
        let arguments: Vec<_> = receiver.into_iter().chain(given).collect();
        if let Some(named) = natives.first().and_then(|native| self.named_by_string(native, &arguments)) {
            return named;
        }
        let fits = |native: &&Rc<Native>| native.takes(arguments.len()) && arguments_fit(native, &arguments);
        // The arguments may be half typed.
        let is_complete = natives.iter().any(|native| fits(&native));
        let natives: Vec<_> = natives.iter().filter(|native| !is_complete || fits(native)).collect();
        InferredType::of_call(script.text(name), &natives, &arguments)
    }

    /// What the call creates, finds or reads by a name in a string.
    fn named_by_string(&mut self, native: &Native, arguments: &[InferredType]) -> Option<InferredType> {
        let text = |kind| arguments.get(parameter_of_kind(native, kind)?)?.text();
        if let Some(contents) = self.resolver().data_read_by(native, arguments) {
            Some(contents)
        } else if let Some(nodes) = self.resolver().found_nodes(native, arguments) {
            Some(InferredType::node(nodes))
        } else if let Some(chain) =
            text(StringKind::MemberPath).filter(|_| native.returns.contains(Kind::Node))
        {
            Some(self.members_along(arguments[0].clone(), chain))
        } else {
            self.resolver().created_node(native, arguments).map(InferredType::node)
        }
    }

    /// The type at the end of a chain such as `Sprite.tint`.
    pub fn members_along(&mut self, owner: InferredType, chain: &str) -> InferredType {
        chain.split_terminator('.').fold(owner, |owner, name| self.member(&owner, name))
    }
}

impl ScriptOutline {
    /// A field's bare name is in scope only in its own declaration and those of later fields.
    pub fn is_visible(&self, field: &TopLevelItem, at: usize) -> bool {
        let outer = self.declarations.iter().take_while(|it| it.start < at).last();
        field.name == at
            || outer.is_some_and(|outer| {
                outer.kind == SymbolKind::Field && field.start < outer.start && at <= outer.end
            })
    }

    /// `node_path` or `file`, if the field's default is made with that.
    pub fn referent(&self, field: &TopLevelItem) -> Option<&str> {
        field.value.clone().take(3).map(|at| self.text(at)).find(|word| matches!(*word, "node_path" | "file"))
    }

    /// An argument of the `tunable(…)` that a field is given.
    pub fn tunable_argument(&self, field: &TopLevelItem, index: usize) -> Option<Range<usize>> {
        let is_tunable = self.ahead(field.value.start) == [Word("tunable"), Symbol(b'(')];
        is_tunable.then(|| self.items(field.value.start + 1).into_iter().nth(index)).flatten()
    }
}
