//! The input map: actions, their bindings for each player, and rebinding.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Binding, Player};

/// The fraction of a stick's travel that counts as rest; worn sticks drift by up to about 0.15.
pub const DEFAULT_DEADZONE: f64 = 0.2;
/// The maximum number of bindings in one list: enough for every key. Each event visits them all.
pub const MAX_BINDINGS: usize = 256;

const BUILT_IN: [(&str, &[&str]); 6] = [
    ("ui_left", &["left", "a", "pad:dpad_left", "pad:left_stick_left"]),
    ("ui_right", &["right", "d", "pad:dpad_right", "pad:left_stick_right"]),
    ("ui_up", &["up", "w", "pad:dpad_up", "pad:left_stick_up"]),
    ("ui_down", &["down", "s", "pad:dpad_down", "pad:left_stick_down"]),
    ("ui_accept", &["enter", "space", "pad:south"]),
    ("ui_cancel", &["escape", "pad:east"]),
];

/// An action's index in one `ActionMap`. It means nothing in another map, so look it up again after a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionId(pub(super) usize);

/// An action as the settings declare it, or as it has been rebound.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub bindings: Vec<Binding>,
    /// The bindings under `[players.n]`.
    pub player_bindings: Vec<(Player, Binding)>,
    /// Players whose bindings were overridden by rebinding, so that the shared `bindings` do not apply to them.
    pub overridden_players: Vec<Player>,
    pub deadzone: f64,
}

impl Action {
    pub fn new(name: &str, bindings: Vec<Binding>) -> Self {
        Self {
            name: name.into(),
            bindings,
            player_bindings: Vec::new(),
            overridden_players: Vec::new(),
            deadzone: DEFAULT_DEADZONE,
        }
    }

    /// The actions that every project has.
    pub fn built_in() -> Vec<Self> {
        let parse = |name: &&str| Binding::parse(name).expect("built-in bindings are valid");
        BUILT_IN
            .iter()
            .map(|(name, bindings)| Self::new(name, bindings.iter().map(parse).collect()))
            .collect()
    }

    /// Replaces the shared bindings, or all that one player has.
    pub fn rebind(&mut self, player: Option<Player>, bindings: Vec<Binding>) {
        let Some(player) = player else { return self.bindings = bindings };
        self.player_bindings.retain(|&(owner, _)| owner != player);
        self.player_bindings.extend(bindings.into_iter().map(|binding| (player, binding)));
        self.overridden_players.push(player);
    }

    /// The name of the script constant that holds this action's name.
    pub fn constant(&self) -> String {
        format!("ACTION_{}", self.name.to_ascii_uppercase().replace(['-', ' '], "_"))
    }
}

crate::impl_hash!(Action { name, bindings, player_bindings, overridden_players; floats: deadzone });

/// A physical control that triggers an action, and for which player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Route {
    pub control: Binding,
    /// For a gamepad's control, this also says which pad. `None` is a key that some player has bound to another
    /// action: it triggers this one only in queries for any player.
    pub player: Option<Player>,
}

/// The input map: a project's actions and their bindings, indexed for look-up.
#[derive(Clone, Debug)]
pub struct ActionMap {
    actions: Vec<Action>,
    ids: FxHashMap<Box<str>, ActionId>,
    routes: Vec<Vec<Route>>,
}

impl ActionMap {
    pub fn new(actions: Vec<Action>) -> Self {
        let taken: FxHashSet<Binding> = actions
            .iter()
            .flat_map(|action| &action.player_bindings)
            .filter(|(player, _)| *player != Player::ONE)
            .flat_map(|(_, binding)| binding.controls())
            .collect();
        Self {
            ids: actions.iter().enumerate().map(|(at, it)| (it.name.as_str().into(), ActionId(at))).collect(),
            routes: actions.iter().map(|action| routes(action, &taken)).collect(),
            actions,
        }
    }

    #[inline]
    pub fn id(&self, name: &str) -> Option<ActionId> {
        self.ids.get(name).copied()
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn named(&self, name: &str) -> Option<&Action> {
        self.id(name).map(|id| &self.actions[id.0])
    }

    /// The shared bindings of one of this map's actions, or all that apply to one player, their own first.
    pub fn bindings(&self, player: Option<Player>, action: &Action) -> Vec<Binding> {
        let Some(player) = player else { return action.bindings.clone() };
        let own = action.player_bindings.iter().filter(|(owner, _)| *owner == player);
        let mut bindings: Vec<_> = own.map(|&(_, binding)| binding).collect();
        let routes = self.id(&action.name).map_or(&[][..], |id| &self.routes[id.0]);
        let reaches = |&control: &Binding| routes.contains(&Route { control, player: Some(player) });
        for binding in action.bindings.iter().filter(|_| !action.overridden_players.contains(&player)) {
            if binding.controls().iter().any(reaches) && !bindings.contains(binding) {
                bindings.push(*binding);
            }
        }
        bindings
    }

    /// Whether any action is bound to this physical control.
    pub fn listens_to(&self, control: Binding) -> bool {
        self.routes.iter().flatten().any(|route| route.control == control)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(|action| action.name.as_str())
    }

    /// Each script constant with its value, as in `("ACTION_DASH", "dash")`.
    pub fn constants(&self) -> impl Iterator<Item = (String, &str)> {
        self.actions.iter().map(|action| (action.constant(), action.name.as_str()))
    }

    /// Whether that key, button or stick triggers the action for any player.
    pub(crate) fn is_bound(&self, action: &str, control: Binding) -> bool {
        self.id(action).is_some_and(|id| self.routes[id.0].iter().any(|route| route.control == control))
    }

    /// The routes of each action, in the order of `actions`.
    pub(super) fn routes(&self) -> &[Vec<Route>] {
        &self.routes
    }
}

fn routes(action: &Action, taken: &FxHashSet<Binding>) -> Vec<Route> {
    let mut routes = Vec::new();
    for control in action.bindings.iter().flat_map(|binding| binding.controls()) {
        if control.is_on_pad() {
            routes.extend(Player::all().map(|player| Route { control, player: Some(player) }));
        } else {
            routes.push(Route { control, player: (!taken.contains(&control)).then_some(Player::ONE) });
        }
    }
    routes.retain(|route| route.player.is_none_or(|player| !action.overridden_players.contains(&player)));
    for &(player, binding) in &action.player_bindings {
        routes.extend(binding.controls().into_iter().map(|control| Route { control, player: Some(player) }));
    }
    routes
}

impl Default for ActionMap {
    fn default() -> Self {
        Self::new(Action::built_in())
    }
}

impl PartialEq for ActionMap {
    fn eq(&self, other: &Self) -> bool {
        self.actions == other.actions
    }
}

impl Hash for ActionMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.actions.hash(state);
    }
}
