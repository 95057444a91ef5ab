//! Parameter types that carry an annotation for the tools, such as what a string names.

/// Declares newtypes that scripts and the reference see as the type inside.
macro_rules! annotated_parameters {
    ($($visibility:vis $name:ident($inner:ty) = $annotation:expr;)*) => {$(
        $visibility struct $name(pub $inner);

        impl hotfoot_script::Param for $name {
            const KINDS: hotfoot_script::Kinds = <$inner as hotfoot_script::Param>::KINDS;
            const REFINE: Option<fn(&hotfoot_script::Value) -> bool> = <$inner as hotfoot_script::Param>::REFINE;
            const ANNOTATION: Option<&'static dyn std::any::Any> = Some(&$annotation);

            fn name() -> String {
                <$inner as hotfoot_script::Param>::name()
            }

            #[inline(always)]
            fn from_value(value: hotfoot_script::Value) -> Option<Self> {
                <$inner as hotfoot_script::Param>::from_value(value).map(Self)
            }
        }

        impl std::ops::Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }
    )*};
}

pub(super) use annotated_parameters;
