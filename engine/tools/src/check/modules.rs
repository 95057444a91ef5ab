//! Lints for imported modules. An import provides only `module::function` calls: no fields and no methods.

use std::rc::Rc;

use hotfoot_game::project::facts::{Fact, file_name};
use hotfoot_script::ir::{ExprKind, Link, Op, Step};
use hotfoot_script::{Position, Unit};

use super::script::Checker;
use crate::infer::nodes::NodeSet;

/// The modules that the script imports, transitively.
pub(super) fn imported(unit: &Unit) -> Vec<&Unit> {
    let (mut all, mut next) = (vec![unit], 0);
    while let Some(&importer) = all.get(next) {
        for (_, module) in &importer.imports {
            if !all.iter().any(|seen| std::ptr::eq(*seen, &**module)) {
                all.push(module);
            }
        }
        next += 1;
    }
    all.split_off(1)
}

fn stem(path: &str) -> &str {
    file_name(path).trim_end_matches(".rhai")
}

fn forwarding(module: &str, name: &str) -> String {
    format!(
        "importing {module} gives a node none of its functions: add `fn {name}(…) {{ {}::{name}(…) }}` to the \
         node's script",
        stem(module)
    )
}

impl Checker<'_> {
    /// Whether the script is imported, but attached to no node.
    fn is_only_a_module(&mut self, path: &str) -> bool {
        let is_autoload =
            self.resolver.project.settings.autoloads.iter().any(|autoload| autoload.file.path == path);
        let may_be_computed = self.resolver.has_fact(Fact::Computed, "script") && {
            let importers = self.resolver.files(Fact::Imports, file_name(path));
            self.resolver.files(Fact::Quoted, stem(path)).iter().any(|file| !importers.contains(file))
        };
        self.resolver.has_fact(Fact::Imports, file_name(path))
            && !self.resolver.has_fact(Fact::Names, file_name(path))
            && !self.resolver.has_fact(Fact::Extends, file_name(path))
            && !is_autoload
            && !may_be_computed
    }

    pub fn fields_in_a_module(&mut self) {
        let unit = self.unit;
        if !unit.fields.is_empty() && self.is_only_a_module(unit.path()) {
            for field in &unit.fields {
                let cause = format!("no node gets the field `{}`, as this file is only imported", field.name);
                let help = "have scripts `extends` this one, declare it in each that imports it, or make it a `const`";
                self.warn(field.position, cause, help.to_owned());
            }
        }
    }

    /// The help for a missing member, if this module declares it as a field.
    pub fn field_of_this_module(&mut self, name: &str) -> Option<String> {
        (self.unit.field(name).is_some() && self.resolver.is_imported() && !self.resolver.is_extended()).then(
            || format!("a module's `let` makes no field: declare `{name}` in the script that imports it"),
        )
    }

    /// Checks that the caller has the fields that an imported function uses. The module's own check misses this if the
    /// module is also attached to a node.
    pub fn call_into_module(&mut self, link: &Link, position: Position) {
        let Some(function) = link.function().filter(|function| !function.unit.fields.is_empty()) else {
            return;
        };
        let mut used = Vec::new();
        function.body.visit(&mut |expr| {
            if let Some(operation) = expr.operation()
                && let Some(ExprKind::This) = operation.root.as_ref().map(|root| &root.kind)
                && let Op::Read(path) | Op::Assign(path, _) | Op::Method(path, _) = &operation.site.op
                && let Some(Step::Member(member)) = path.steps.first()
                && function.unit.field(&member.name).is_some()
            {
                used.push(member.name.clone());
            }
        });
        if used.is_empty() || self.resolver.is_imported() || self.is_only_a_module(function.unit.path()) {
            return;
        }
        if let Some(name) =
            used.iter().find(|name| self.unit.field(name).is_none() && !self.resolver.is_guarded(name))
        {
            let cause =
                format!("`{}` uses the field `{name}`, which this script does not have", function.name);
            self.warn(
                position,
                cause,
                format!("importing a script brings none of its fields: add `let {name} = …;`"),
            );
        }
    }

    /// The help for a missing method, if a module that one of the nodes' scripts imports defines it.
    pub fn method_of_a_module(&mut self, nodes: &NodeSet, name: &str) -> Option<String> {
        let modules = self.resolver.files(Fact::Function, name);
        let mut is_theirs = |module: &&Rc<str>| {
            let importers = self.resolver.files(Fact::Imports, file_name(module));
            importers.iter().any(|importer| nodes.scripts.contains(importer))
        };
        modules.iter().find(&mut is_theirs).map(|module| forwarding(module, name))
    }

    /// Warns of a call to a method that only modules define.
    pub fn method_in_modules_only(&mut self, name: &str, position: Position) {
        let scripts = self.resolver.files(Fact::Function, name);
        if let Some(module) = scripts.first()
            && scripts.iter().all(|script| self.is_only_a_module(script))
        {
            self.warn(
                position,
                format!("no node's script has a function `{name}`"),
                forwarding(module, name),
            );
        }
    }
}
