//! Parameter types for strings that name something. A function takes one in place of [`Text`], and then `check`
//! validates its argument and the language server completes it.

use hotfoot_script::api::Parameter;
use hotfoot_script::{Text, Value};
use hotfoot_world::{SpriteSheet, StringKind};

use super::annotations::annotated_parameters;
use super::callback::Callback;
use crate::project::SOUND;

/// What the parameter's string, or each of its strings, is declared to name.
pub fn string_kind(parameter: &Parameter) -> Option<StringKind> {
    parameter.annotation?.downcast_ref().copied()
}

annotated_parameters! {
    pub ActionName(Text) = StringKind::Action;
    pub AnimationName(Text) = StringKind::Animation;
    pub BindingList(Value) = StringKind::Binding;
    pub BindingName(Text) = StringKind::Binding;
    pub BusName(Text) = StringKind::Bus;
    pub ColorText(Text) = StringKind::Color;
    pub CursorName(Text) = StringKind::Cursor;
    pub DataFile(Text) = StringKind::Data;
    pub EasingName(Text) = StringKind::Easing;
    pub FilePath(Text) = StringKind::File;
    pub FolderPath(Text) = StringKind::Folder;
    pub GroupName(Text) = StringKind::Group;
    pub ImageFile(Text) = StringKind::Asset(SpriteSheet::KIND);
    pub LinkName(Text) = StringKind::Link;
    pub MapLayerName(Text) = StringKind::MapLayer;
    pub MemberPath(Text) = StringKind::MemberPath;
    pub ModuleFile(Text) = StringKind::Module;
    pub NodePath(Text) = StringKind::NodePath;
    pub NodeTypeName(Text) = StringKind::NodeType;
    pub OptionalMember(Text) = StringKind::OptionalMember;
    pub SceneFile(Text) = StringKind::Scene;
    pub SignalName(Text) = StringKind::Signal;
    pub SoundFile(Text) = StringKind::Asset(SOUND);
    pub StepArg(Value) = StringKind::SequenceStep;
    pub TerrainName(Text) = StringKind::Terrain;
    pub(super) TimerCallback(Callback) = StringKind::TimerCallback;
    pub TranslationKey(Text) = StringKind::TranslationKey;
    pub TweenPath(Text) = StringKind::TweenPath;
    pub WatchedPath(Text) = StringKind::WatchedPath;
}
