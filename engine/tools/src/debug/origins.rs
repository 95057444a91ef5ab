//! Origin tracking: a shadow of each register says where its value came from, up to one chosen instruction.

use std::rc::Rc;

use hotfoot_game::host::HostAccess;
use hotfoot_script::bytecode::{Instruction, Operand, Operation};
use hotfoot_script::interpret::Activation;
use hotfoot_script::ir::Op;
use hotfoot_script::{Key, Node, Text, Value, Vm};

use super::observer::{CodePoint, Observer, Progress};
use super::watched::{Watched, follow, id_of, keys_of, member, root_of, value_text};

/// The most keys of a map that are kept as candidates for a misspelt one.
const MAX_KEYS: usize = 200;

#[derive(Clone)]
pub(super) struct MissingKey {
    pub key: Value,
    pub others: Vec<Text>,
}

/// The way from a node to a value that it holds.
#[derive(Clone)]
struct Holder {
    node: Node,
    keys: Vec<Value>,
    /// When the node was read.
    step: u64,
}

#[derive(Clone)]
struct Origin {
    /// The instruction that made or read the value.
    at: CodePoint,
    /// Of the value, or of the map that lacks the key.
    holder: Option<Holder>,
    missing: Option<MissingKey>,
}

type Shadow = Option<Rc<Origin>>;

/// A value that the chosen instruction was given.
pub(super) struct Input {
    pub value: String,
    /// It is `()`, not a number or a freed node, which is seldom meant.
    pub is_suspect: bool,
    pub at: CodePoint,
    /// With the step at which it was read.
    pub holder: Option<(Watched, u64)>,
    pub missing: Option<MissingKey>,
}

#[derive(Default)]
struct ShadowFrame {
    registers: Vec<Shadow>,
    /// Of what the running instruction gives.
    result: Shadow,
    /// The name of the function that the running instruction calls, and its arguments.
    call: Option<(Text, Vec<Shadow>)>,
    /// Whether it is the function that its caller has named, rather than a callback.
    is_direct: bool,
}

#[derive(Default)]
pub(super) struct Origins {
    step: u64,
    frames: Vec<ShadowFrame>,
    /// The operands first, of which an assignment's first is the value that it stores.
    pub inputs: Vec<Input>,
    /// Whether the instruction stores its first input as it is.
    pub is_plain_assignment: bool,
}

impl Origins {
    pub fn of_step(step: u64) -> Self {
        Self { step, ..Self::default() }
    }
}

fn made_at(at: &CodePoint) -> Origin {
    Origin { at: at.clone(), holder: None, missing: None }
}

impl ShadowFrame {
    fn operand(&self, operand: Operand, at: &CodePoint) -> Shadow {
        operand
            .register()
            .map_or_else(|| Some(Rc::new(made_at(at))), |it| self.registers[it as usize].clone())
    }

    /// Follows an operation's path as far as it leads. Also gives whether that is to its end.
    fn walk(
        &self,
        vm: &Vm,
        frame: &Activation,
        operation: &Operation,
        at: &CodePoint,
    ) -> Option<(Value, Origin, bool)> {
        let (mut value, register) = root_of(frame, operation)?;
        let root = register.and_then(|it| self.registers[it as usize].as_deref());
        let mut origin = root.cloned().unwrap_or_else(|| made_at(at));
        for key in keys_of(frame, operation) {
            let holder = origin.holder.clone();
            (value, origin) = match (follow(vm, &value, &key), &value, &key) {
                (Some(next), &Value::Node(node), Value::Text(name)) => {
                    let holder = member(vm, node, name.as_str()).map(|_| Holder {
                        node,
                        keys: vec![key.clone()],
                        step: at.step,
                    });
                    (next, Origin { holder, ..made_at(at) })
                }
                (Some(next), ..) => {
                    let holder = holder.map(|it| Holder { keys: [it.keys, vec![key]].concat(), ..it });
                    (next, Origin { holder, ..made_at(at) })
                }
                (None, Value::Map(map), _) => {
                    let others = map.entries().take(MAX_KEYS).map(|(key, _)| key).filter_map(Key::as_text);
                    let missing = Some(MissingKey { key, others: others.cloned().collect() });
                    (Value::Unit, Origin { at: at.clone(), holder, missing })
                }
                (None, ..) => return Some((value, origin, false)),
            };
        }
        Some((value, origin, true))
    }

    fn inputs(&self, vm: &Vm, frame: &Activation, at: &CodePoint) -> Vec<Input> {
        let (instruction, operation) = (frame.instruction(), frame.instruction().operation());
        let operands: Vec<_> = match (instruction, operation) {
            (_, Some(operation)) => operation.operands.to_vec(),
            (&Instruction::Apply { variable, operand, .. }, _) => vec![Operand::Copy(variable), operand],
            _ => instruction.operands().collect(),
        };
        let operand = |operand| {
            let origin = self.operand(operand, at).map_or_else(|| made_at(at), Rc::unwrap_or_clone);
            input(vm, &frame.peek(operand).clone().into_content(), origin)
        };
        let target = operation.and_then(|operation| {
            let (value, origin, is_at_end) = self.walk(vm, frame, operation, at)?;
            let is_overwritten = is_at_end && matches!(operation.site.op, Op::Assign(_, None));
            (!is_overwritten).then(|| input(vm, &value, origin))
        });
        operands.into_iter().map(operand).chain(target).collect()
    }
}

fn input(vm: &Vm, value: &Value, Origin { at, holder, missing }: Origin) -> Input {
    let living = |node| id_of(node).filter(|&id| vm.state().tree.alive(id));
    let is_suspect = match *value {
        Value::Unit => true,
        Value::Float(float) => !float.is_finite(),
        Value::Vector(vector) => !vector.is_finite(),
        Value::Node(node) => living(node).is_none(),
        _ => false,
    };
    let holder =
        holder.and_then(|it| Some((Watched::member(&vm.state().tree, living(it.node)?, it.keys), it.step)));
    Input { value: value_text(vm, Some(value)), is_suspect, at, holder, missing }
}

impl Observer for Origins {
    fn enter(&mut self, _: &Vm, _: &Progress, frame: &Activation) {
        let mut shadow =
            ShadowFrame { registers: vec![None; frame.registers.len()], ..ShadowFrame::default() };
        let function = &frame.function.function;
        if let Some((_, arguments)) = self.frames.last_mut().and_then(|caller| {
            caller
                .call
                .take_if(|(name, given)| *name == function.name && given.len() == function.parameters.len())
        }) {
            let first = frame.function.chunk.inputs - arguments.len();
            shadow.registers.splice(first..first + arguments.len(), arguments);
            shadow.is_direct = !function.waits;
        }
        self.frames.push(shadow);
    }

    fn before(&mut self, vm: &Vm, progress: &Progress, frame: &Activation) {
        let Some((shadow, call)) = self.frames.last_mut().zip(progress.stack.last()) else { return };
        let (at, instruction) = (&call.at, frame.instruction());
        if at.step >= self.step {
            if at.step == self.step {
                self.inputs = shadow.inputs(vm, frame, at);
                self.is_plain_assignment =
                    instruction.operation().is_some_and(|it| matches!(it.site.op, Op::Assign(_, None)));
            }
            return;
        }
        let given = |operands: &[Operand]| operands.iter().map(|&it| shadow.operand(it, at)).collect();
        shadow.call = match (instruction, instruction.operation()) {
            (Instruction::Call { call, .. }, _) => Some((call.function.name.clone(), given(&call.arguments))),
            (_, Some(operation)) if let Op::Method(_, callee) = &operation.site.op => {
                Some((callee.name.clone(), given(operation.arguments())))
            }
            _ => None,
        };
        shadow.result = match instruction {
            &(Instruction::Move { from, .. } | Instruction::Return(from)) => shadow.operand(from, at),
            Instruction::Read { operation, .. } | Instruction::Take { operation, .. }
                if let Some((_, origin, true)) = shadow.walk(vm, frame, operation, at) =>
            {
                Some(Rc::new(origin))
            }
            _ => Some(Rc::new(made_at(at))),
        };
    }

    fn after(&mut self, _: &Vm, _: &Progress, frame: &Activation) {
        let (Some(shadow), instruction) = (self.frames.last_mut(), frame.instruction()) else { return };
        let changed = instruction.changed().filter(|_| !matches!(instruction, Instruction::Take { .. }));
        for register in instruction.written().chain(changed) {
            shadow.registers[register as usize].clone_from(&shadow.result);
        }
    }

    fn leave(&mut self, _: &Vm, _: &Progress, _: &Activation) {
        if let Some(callee) = self.frames.pop().filter(|callee| callee.is_direct)
            && let Some(caller) = self.frames.last_mut()
        {
            caller.result = callee.result;
        }
    }
}
