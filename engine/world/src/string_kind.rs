//! What a string names: an action, a file, a physics layer and so on. Properties, settings and the parameters of
//! script functions declare it, and `check` and the language server read it.

use crate::{AssetKind, ValueType};

/// What a string names. On a list or a table, it is what each item names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringKind {
    Action,
    Binding,
    NodeType,
    Easing,
    /// A physics layer.
    Layer,
    Color,
    Script,
    /// A script, with or without its `.rhai`.
    Module,
    Scene,
    Asset(AssetKind),
    /// A file of any kind.
    File,
    /// A data file, of which the call gives the contents.
    Data,
    Folder,
    /// A function of the script, which may take arguments.
    Callback,
    /// A function of the script, which is given no arguments.
    TimerCallback,
    /// A step of a sequence. As a string it is a [`StringKind::TimerCallback`].
    SequenceStep,
    Signal,
    Group,
    Bus,
    /// A style of the theme.
    Style,
    /// A name under `[links]`.
    Link,
    /// A key of the translations.
    TranslationKey,
    /// One of the system's mouse cursors, or an image.
    Cursor,
    Animation,
    /// A tile layer of a TileMap.
    MapLayer,
    Terrain,
    /// A node path such as `"Hud/Score"`.
    NodePath,
    /// A property, field, child or function that the node may lack.
    OptionalMember,
    /// A chain of properties, fields and children. It is assigned the next argument, or read if there is none.
    MemberPath,
    /// A [`StringKind::MemberPath`] that is tweened to the next argument.
    TweenPath,
    /// A [`StringKind::MemberPath`] that is only read.
    WatchedPath,
    Choice(&'static [&'static str]),
    Bool,
}

impl StringKind {
    /// The kind that follows from a type alone.
    pub fn of_type(value_type: ValueType) -> Option<Self> {
        match value_type {
            ValueType::Bool => Some(Self::Bool),
            ValueType::Color => Some(Self::Color),
            ValueType::Path | ValueType::Paths => Some(Self::File),
            ValueType::Choice(names) => Some(Self::Choice(names)),
            ValueType::List(inner) | ValueType::Optional(inner) => Self::of_type(*inner),
            _ => None,
        }
    }

    pub fn is_callback(self) -> bool {
        matches!(self, Self::Callback | Self::TimerCallback | Self::SequenceStep)
    }
}
