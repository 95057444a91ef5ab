//! Opaque handles by which scripts refer to engine objects, such as a timer or a canvas.

/// Declares a newtype for one kind of handle, which wraps the handle's id.
macro_rules! handle {
    ($type:ident, $name:literal) => {
        #[derive(Clone, Copy)]
        pub struct $type(pub u64);

        impl $type {
            pub const KIND: &hotfoot_script::HandleKind = {
                static KIND: hotfoot_script::HandleKind = hotfoot_script::HandleKind { name: $name };
                &KIND
            };

            pub fn value(self) -> hotfoot_script::Value {
                hotfoot_script::Value::Handle(hotfoot_script::Handle { kind: Self::KIND, id: self.0 })
            }
        }

        impl hotfoot_script::Param for $type {
            const KINDS: hotfoot_script::Kinds = hotfoot_script::Kind::Handle.only();
            const REFINE: Option<fn(&hotfoot_script::Value) -> bool> =
                Some(|value| matches!(value, hotfoot_script::Value::Handle(handle) if std::ptr::eq(handle.kind, Self::KIND)));

            fn name() -> String {
                $name.to_owned()
            }

            #[inline]
            fn from_value(value: hotfoot_script::Value) -> Option<Self> {
                if let hotfoot_script::Value::Handle(handle) = value { Some(Self(handle.id)) } else { None }
            }
        }

        impl hotfoot_script::Returned for $type {
            const KINDS: hotfoot_script::Kinds = hotfoot_script::Kind::Handle.only();

            fn name() -> String {
                $name.to_owned()
            }

            fn into_result(self) -> hotfoot_script::Result<hotfoot_script::Value> {
                Ok(self.value())
            }
        }
    };
}

pub(crate) use handle;
