//! Checks string arguments that name something, such as an action or a file. The API's declarations say which do.

use hotfoot_game::api::options::{option_help, option_names};
use hotfoot_game::api::strings::string_kind;
use hotfoot_game::project::facts::Fact;
use hotfoot_game::project::module_file;
use hotfoot_game::project::user_names::UserName;
use hotfoot_game::project::{FileKind, SOUND};
use hotfoot_game::unknown::{listener_as_step, unknown_action, unknown_type};
use hotfoot_game::unknown::{unknown_cursor, unknown_link};
use hotfoot_problem::did_you_mean;
use hotfoot_script::{Kind, Kinds, Native, Position, Text, error_with_help};
use hotfoot_world::input::Binding;
use hotfoot_world::{Color, Easing, NodeType, StringKind, project_path};

use super::pass::Pass;
use super::script::Checker;
use crate::infer::asset_names::AssetName;
use crate::infer::calls::{parameter_of_kind, properties_index};
use crate::infer::inferred_type::{InferredType, TypeDetail};

impl Checker<'_> {
    /// Checks a call's arguments. Returns the type of the node or the data that the call creates or finds, if any.
    pub fn arguments(&mut self, native: &Native, arguments: &[InferredType]) -> Option<InferredType> {
        for (parameter, argument) in native.parameters.iter().zip(arguments) {
            if parameter.type_name == "float" && native.name != "to_float" {
                self.check_integer_division(argument, &parameter.name);
            }
            if let Some(names) = option_names(parameter) {
                self.check_options(&names, argument);
            }
            let Some(kind) = string_kind(parameter) else { continue };
            match parameter.kinds.contains(Kind::Array).then(|| argument.parts()).flatten() {
                Some(items) => {
                    items.iter().for_each(|(_, item)| self.check_name_argument(native, kind, arguments, item))
                }
                None => argument
                    .branches()
                    .iter()
                    .for_each(|one| self.check_name_argument(native, kind, arguments, one)),
            }
        }
        // The argument of that kind, and those after it.
        let from = |kind| parameter_of_kind(native, kind).and_then(|index| arguments.get(index..));
        if let Some([path, rest @ ..]) = from(StringKind::MemberPath) {
            let names = self.chain(&arguments[0], path);
            match rest.first() {
                Some(value) => self.assign_by_name(arguments[0].clone(), &names, true, value),
                None => drop(self.read_by_name(&arguments[0], &names)),
            }
        }
        if let Some([key, values @ ..]) = from(StringKind::TranslationKey) {
            self.translation(key, values.first());
        }
        if let Some([path, ..]) = from(StringKind::WatchedPath) {
            let names = self.chain(&arguments[0], path);
            self.read_by_name(&arguments[0], &names);
        }
        if let Some(contents) = self.resolver.data_read_by(native, arguments) {
            return Some(contents);
        }
        if let Some([path, to, ..]) = from(StringKind::TweenPath) {
            self.tween(&arguments[0], path, to);
        }
        // `find` is for nodes that may be missing or replaced, so only warnings rely on what it finds.
        if self.pass != Pass::Certain
            && let Some(nodes) = self.resolver.found_nodes(native, arguments)
        {
            return Some(InferredType::node(nodes).or(InferredType::of(Kind::Unit.only())));
        }
        let nodes = self.resolver.created_node(native, arguments)?;
        if let Some(properties) = properties_index(native).and_then(|index| arguments.get(index)) {
            self.check_new_node(&nodes, properties);
        }
        Some(InferredType::node(nodes))
    }

    pub fn check_name_argument(
        &mut self,
        native: &Native,
        kind: StringKind,
        all: &[InferredType],
        argument: &InferredType,
    ) {
        match argument.detail {
            TypeDetail::Closure(index) if kind.is_callback() => {
                self.copies.callbacks.insert(index);
            }
            TypeDetail::Listener if kind == StringKind::SequenceStep => {
                self.fail(argument.position, listener_as_step())
            }
            _ => {}
        }
        let Some(text) = argument.text() else { return };
        let actions = &self.resolver.project.settings.actions;
        let error = match kind {
            StringKind::Action => actions.id(text).is_none().then(|| unknown_action(actions, text)),
            StringKind::Binding => {
                Binding::parse(text).err().map(|unknown| error_with_help(unknown.cause, unknown.help))
            }
            StringKind::NodeType => NodeType::from_name(text).is_none().then(|| unknown_type(text)),
            StringKind::Link => {
                let settings = &self.resolver.project.settings;
                (!settings.links.contains_key(text.as_str())).then(|| unknown_link(settings, text))
            }
            StringKind::Cursor if text.contains('.') => self.file(text, None).err().map(Into::into),
            StringKind::Cursor => unknown_cursor(text),
            StringKind::Easing => Easing::named(text).err().map(Into::into),
            StringKind::Animation if native.name == "play" => {
                return self.asset_name_argument(AssetName::Animation, &all[0], argument);
            }
            StringKind::MapLayer => return self.asset_name_argument(AssetName::MapLayer, &all[0], argument),
            StringKind::Terrain => return self.asset_name_argument(AssetName::Terrain, &all[0], argument),
            StringKind::Layer => self.resolver.project.blank_tree.layers().bit(text).err().map(Into::into),
            StringKind::Scene => self.file(text, Some(FileKind::Scene)).err().map(Into::into),
            StringKind::Script => self.file(text, Some(FileKind::Script)).err().map(Into::into),
            StringKind::Module => self.file(&module_file(text), None).err().map(Into::into),
            StringKind::Data => return self.data_file(text, argument.position),
            StringKind::Folder => return self.folder(text, argument.position),
            StringKind::Asset(SOUND) => self.sound(text).err(),
            StringKind::Asset(_) | StringKind::File if !text.is_empty() => {
                self.file(text, None).err().map(Into::into)
            }
            StringKind::Callback => return self.callback_name(argument, false),
            StringKind::TimerCallback | StringKind::SequenceStep => {
                return self.callback_name(argument, true);
            }
            StringKind::Signal => return self.signal_name(native, &all[0], argument),
            StringKind::Group => return self.check_user_name(native, UserName::Group, argument),
            StringKind::Bus => return self.check_user_name(native, UserName::Bus, argument),
            StringKind::Color => text.parse::<Color>().err().map(Into::into),
            _ => None,
        };
        if let Some(error) = error {
            self.fail(argument.position, error);
        }
    }

    fn check_options(&mut self, names: &[&str], options: &InferredType) {
        let Some(entries) = options.parts() else { return };
        for (key, _) in entries.iter().filter(|(key, _)| !names.contains(&key.as_str())) {
            let position = self.key_position(options.position, key);
            self.warn_unless_caught(
                position,
                format!("there is no option `{key}`"),
                Some(option_help(key, names)),
            );
        }
    }

    /// Checks a sound by loading it, which also preloads it for the tick that first plays it.
    fn sound(&mut self, written: &str) -> hotfoot_script::Result<()> {
        if self.pass != Pass::Certain {
            return Ok(());
        }
        self.file(written, None)?;
        Ok(self.resolver.project.asset(SOUND, &project_path(written)?).map(drop)?)
    }

    /// Checks that the file exists and has the right kind. A script's or scene's contents are checked when it loads.
    pub fn file(&mut self, written: &str, kind: Option<FileKind>) -> Result<(), String> {
        let path = project_path(written)?;
        // A heuristic pass must not add a dependency to the game.
        if self.pass != Pass::Certain {
            return Ok(());
        }
        self.resolver.project.require_file(&path)?;
        if let Some(kind) = kind {
            kind.require(&path)?;
            self.resolver.project.referenced_by_scripts.insert(path.into());
        }
        Ok(())
    }

    /// Checks a callback that is given by name. `is_timed` is for timers, which pass no arguments.
    pub fn callback_name(&mut self, argument: &InferredType, is_timed: bool) {
        let Some(name) = argument.text() else { return };
        let (this, count) = (self.resolver.this(), is_timed.then_some(0));
        let own = |count: Option<usize>| {
            self.unit.overloads(name).any(|(_, own)| count.is_none_or(|count| own.parameters.len() == count))
        };
        if own(count) || self.resolver.has_function(&this, name, count) || self.resolver.is_guarded(name) {
            return;
        }
        if own(None) || self.resolver.has_function(&this, name, None) {
            let help = format!("pass them in a closure: `|| {name}(…)`");
            return self.error(
                argument.position,
                format!("`{name}` takes arguments, but is given none"),
                help,
            );
        }
        let help = did_you_mean(name, self.resolver.function_names(&this));
        let cause = format!("{} has no function `{name}`", self.unit.path());
        self.report_missing_member(&this, argument.position, cause, help);
    }

    /// Splits a property path such as `"Sprite.tint.a"` into names, unless the whole string is one child's name.
    fn chain(&mut self, node: &InferredType, written: &InferredType) -> Vec<(Text, Position)> {
        let Some(text) = written.text() else { return Vec::new() };
        let is_whole = self.resolver.has_fact(Fact::NodeName, text)
            || self
                .nodes_of(node, text)
                .is_some_and(|nodes| self.resolver.children_named(&nodes, text).types != 0);
        let names = if is_whole { vec![text.as_str()] } else { text.split('.').collect() };
        names.into_iter().map(|name| (name.into(), written.position)).collect()
    }

    fn read_by_name(&mut self, node: &InferredType, names: &[(Text, Position)]) -> InferredType {
        names.iter().fold(node.clone(), |owner, (name, position)| self.member(&owner, name, *position).0)
    }

    fn tween(&mut self, node: &InferredType, property: &InferredType, to: &InferredType) {
        let Some(path) = property.text() else { return };
        let names = self.chain(node, property);
        let reported = self.problems.len();
        self.assign_by_name(node.clone(), &names, false, to);
        if self.problems.len() > reported {
            return;
        }
        let from = self.read_by_name(node, &names);
        let color = Kind::Other.only();
        let pairs = [
            (Kinds::NUMBER, Kinds::NUMBER),
            (Kind::Vector.only(), Kind::Vector.only()),
            (color, color.with(Kind::Text)),
        ];
        if !pairs.iter().any(|&(start, end)| from.kinds.meets(start) && to.kinds.meets(end)) {
            let cause =
                format!("`{path}` is {}, and cannot be tweened to {}", from.type_name(), to.type_name());
            self.error(property.position, cause, "a tween moves a number, a vector or a colour".to_owned());
        } else if let Some(Err(cause)) = to.text().map(|text| text.parse::<Color>()) {
            self.fail(to.position, cause);
        }
    }
}
