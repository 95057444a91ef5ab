//! Interprocedural analysis for the integer division lint: follows a quotient into another script's function, or out
//! of it.

use std::rc::Rc;

use hotfoot_game::project::facts::Fact;
use hotfoot_script::{Position, Unit};

use super::pass::Pass;
use super::script::{Checker, FunctionScope};
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::nodes::NodeSet;

impl Checker<'_> {
    /// Follows a call of a function of the nodes' script, if they have only one. Returns the result's type.
    pub fn follow_method(
        &mut self,
        nodes: &NodeSet,
        name: &str,
        arguments: &[InferredType],
        position: Position,
    ) -> Option<InferredType> {
        let script = nodes.only_script().filter(|script| ***script != *self.unit.path())?;
        self.follow_call(script, name, arguments, position)
    }

    /// Follows a call of a function of the script at `path`. Returns the result's type.
    pub fn follow_call(
        &mut self,
        path: &str,
        name: &str,
        arguments: &[InferredType],
        position: Position,
    ) -> Option<InferredType> {
        if self.pass != Pass::Likely || !self.follows_calls {
            return None;
        }
        // Parsing the script makes this one depend on it, so the index rules out most calls first.
        let given: Vec<_> = arguments.iter().filter_map(InferredType::truncating_division).collect();
        if given.is_empty() && !self.resolver.files(Fact::Divides, name).iter().any(|file| **file == *path) {
            return None;
        }
        let unit = self.resolver.project.parse_script(self.vm, path).ok()?.unit.clone()?;
        let function = unit.function_at(unit.function(name, arguments.len())?);
        let (mut result, truncations) = self.infer_call(&function.unit, function.index, arguments);
        self.truncations.extend(truncations.into_iter().filter(|division| given.contains(division)));
        // A division in the other script is reported at the call.
        if let TypeDetail::Truncated { division, .. } = &mut result.detail
            && !given.contains(division)
        {
            *division = position;
        }
        Some(result.hints_and_truncation())
    }

    /// The function's return type for those arguments, and the integer divisions whose results it uses as floats.
    fn infer_call(
        &mut self,
        unit: &Rc<Unit>,
        function: usize,
        arguments: &[InferredType],
    ) -> (InferredType, Vec<Position>) {
        let fields: Vec<_> = (0..unit.fields.len()).map(|index| (index, self.field(unit, index))).collect();
        let mut callee = Checker::new(self.resolver.project, self.vm, unit);
        callee.follows_calls = false;
        for pass in [Pass::Gather, Pass::Likely] {
            callee.start_pass(pass);
            callee.fields.extend(fields.iter().cloned());
            let mut frame = FunctionScope::new(unit, function);
            for (&parameter, argument) in unit.functions[function].parameters.iter().zip(arguments) {
                callee.declare(&mut frame, parameter, argument.clone().hints_and_truncation());
            }
            callee.body(function, &mut frame);
        }
        (callee.next_flow.results.remove(&function).unwrap_or_else(InferredType::any), callee.truncations)
    }
}
