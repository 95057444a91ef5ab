//! Records which instructions run on one node, and the values that each last read and wrote.

use hotfoot_script::bytecode::{Chunk, Instruction, Operand, Operation, Register, Root};
use hotfoot_script::interpret::Activation;
use hotfoot_script::ir::{Expr, ExprKind, LocalId, LoopHead, Op};
use hotfoot_script::{FunctionRef, Node, Position, Text, Value, Vm};
use rustc_hash::FxHashMap;

use super::observer::{Observer, Progress};
use super::watched::{follow, keys_of, path_text, root_of, value_text};

#[derive(Clone, Default)]
pub(super) struct InstructionRecord {
    /// None for the bookkeeping that no source stands for.
    pub position: Position,
    pub runs: u64,
    pub values: Vec<String>,
}

pub(super) struct FunctionRecord {
    pub function: FunctionRef,
    pub calls: u64,
    pub arguments: Vec<String>,
    pub instructions: Vec<InstructionRecord>,
    /// The variable that a register stands for on a line.
    names: FxHashMap<(usize, Register), Text>,
}

/// The path of an operation that is running, as it was before that took its operands.
struct PendingPath {
    text: String,
    keys: Vec<Value>,
}

pub(crate) struct LineRecorder {
    node: Node,
    /// In the order of their first calls.
    pub(super) functions: Vec<FunctionRecord>,
    /// For each running function, its index if it runs on the node.
    frames: Vec<(Option<usize>, Option<PendingPath>)>,
}

impl LineRecorder {
    pub fn new(node: Node) -> Self {
        Self { node, functions: Vec::new(), frames: Vec::new() }
    }
}

impl FunctionRecord {
    fn new(function: &FunctionRef, chunk: &Chunk) -> Self {
        let mut names = FxHashMap::default();
        let mut name = |local: LocalId, position: Position| {
            let name = &function.locals[local.0].name;
            if let Some(line) = position.line().filter(|_| !name.is_empty()) {
                names.insert((line, chunk.homes[local.0]), name.clone());
            }
        };
        function.body.visit(&mut |expr: &Expr| match &expr.kind {
            &ExprKind::Local(local) => name(local, expr.position),
            ExprKind::Let(local, value) => value.visit(&mut |part| name(*local, part.position)),
            ExprKind::Loop(repeat) if let LoopHead::For { item, start, .. } = repeat.head => {
                name(item, start)
            }
            _ => {}
        });
        let record = |(instruction, &position)| InstructionRecord {
            position: if let &Instruction::Clear(_) = instruction { Position::NONE } else { position },
            ..InstructionRecord::default()
        };
        let instructions = chunk.code.iter().zip(&chunk.positions).map(record).collect();
        Self { function: function.clone(), calls: 0, arguments: Vec::new(), instructions, names }
    }

    fn name(&self, pc: usize, register: Register) -> Option<&str> {
        self.names.get(&(self.instructions[pc].position.line()?, register)).map(Text::as_str)
    }

    fn root_text<'a>(&'a self, pc: usize, operation: &'a Operation) -> Option<&'a str> {
        let constant = || Some(operation.site.op.path()?.constant.as_ref()?.0.as_str());
        let variable = match operation.root {
            Root::This | Root::Field(_) => return Some("this"),
            Root::None => None,
            Root::Value(operand) => operand.register(),
            Root::Variable(register) => Some(register),
        };
        constant().or_else(|| self.name(pc, variable?))
    }
}

impl Observer for LineRecorder {
    fn enter(&mut self, vm: &Vm, _: &Progress, frame: &Activation) {
        let (function, chunk) = (&frame.function.function, &frame.function.chunk);
        let index = (frame.node == self.node).then(|| {
            let is_same = |it: &FunctionRecord| {
                std::ptr::eq(&*it.function, &**function) && it.instructions.len() == chunk.code.len()
            };
            self.functions.iter().position(is_same).unwrap_or_else(|| {
                self.functions.push(FunctionRecord::new(function, chunk));
                self.functions.len() - 1
            })
        });
        if let Some(record) = index.filter(|_| frame.pc == 0).map(|index| &mut self.functions[index]) {
            let argument = |local: &LocalId| {
                let value = &frame.registers[chunk.homes[local.0] as usize];
                format!("{}: {}", function.locals[local.0].name.as_str(), brief(vm, value))
            };
            record.calls += 1;
            record.arguments = function.parameters.iter().map(argument).collect();
        }
        self.frames.push((index, None));
    }

    fn before(&mut self, vm: &Vm, _: &Progress, frame: &Activation) {
        let Some((Some(index), pending)) = self.frames.last_mut() else { return };
        let (record, pc, instruction) = (&mut self.functions[*index], frame.pc, frame.instruction());
        let with_path = instruction.operation().filter(|operation| operation.site.op.path().is_some());
        *pending = with_path.map(|operation| {
            let keys = keys_of(frame, operation);
            let root = record
                .root_text(pc, operation)
                .map_or_else(|| unnamed_root(vm, frame, operation), str::to_owned);
            PendingPath { text: path_text(&root, &keys), keys }
        });
        // A path's root is left out, as what is read from it says more.
        let count = with_path.filter(|it| !it.steps().is_empty()).map_or(usize::MAX, |it| it.operands.len());
        let read = |operand: Operand| {
            Some(format!("{}: {}", record.name(pc, operand.register()?)?, brief(vm, frame.peek(operand))))
        };
        let mut values: Vec<_> = instruction.operands().take(count).filter_map(read).collect();
        if let &Instruction::Return(result) = instruction
            && !matches!(frame.peek(result), Value::Unit)
        {
            values.push(format!("returns {}", brief(vm, frame.peek(result))));
        }
        let own = &mut record.instructions[pc];
        // The last `Next` of a loop finds no item, so it is no pass, and the item before it stays.
        if let Instruction::Next { .. } = instruction {
            own.runs = 1;
        } else {
            (own.runs, own.values) = (own.runs + 1, values);
        }
    }

    fn after(&mut self, vm: &Vm, _: &Progress, frame: &Activation) {
        let Some((Some(index), pending)) = self.frames.last_mut() else { return };
        let (record, pc, instruction) = (&mut self.functions[*index], frame.pc, frame.instruction());
        let (path, operation) = (pending.take(), instruction.operation());
        let held = |register: Register| brief(vm, &frame.registers[register as usize]);
        let result = match *instruction {
            Instruction::Apply { variable, .. } => Some(variable),
            Instruction::Iterate { .. } => None,
            _ => instruction.written().next(),
        };
        let value = match (result, instruction, operation.map(|operation| &operation.site.op)) {
            (Some(to), ..) if let Some(name) = record.name(pc, to) => Some(format!("{name} = {}", held(to))),
            (Some(to), _, None | Some(Op::Call(_) | Op::Method(..)))
                if matches!(frame.registers[to as usize], Value::Unit) =>
            {
                None
            }
            (Some(to), Instruction::Call { call, .. }, _) => {
                Some(format!("{}(): {}", call.function.name.as_str(), held(to)))
            }
            (Some(to), _, Some(Op::Call(callee) | Op::Method(_, callee))) => {
                Some(format!("{}(): {}", callee.name.as_str(), held(to)))
            }
            (Some(to), _, Some(Op::Read(_))) => path.map(|path| format!("{}: {}", path.text, held(to))),
            (None, _, Some(op)) if op.changes_root() => path.zip(operation).and_then(|(path, operation)| {
                let (root, _) = root_of(frame, operation)?;
                let value = path.keys.iter().try_fold(root, |value, key| follow(vm, &value, key))?;
                let is_receiver = matches!((op, &value), (Op::Method(..), Value::Node(_) | Value::Handle(_)));
                (!is_receiver).then(|| format!("{} = {}", path.text, brief(vm, &value)))
            }),
            _ => None,
        };
        let values = &mut record.instructions[pc].values;
        if let Instruction::Next { item, .. } = *instruction {
            if values.is_empty() || !matches!(frame.registers[item as usize], Value::Unit) {
                *values = value.into_iter().collect();
            }
        } else {
            values.extend(value);
        }
    }

    fn leave(&mut self, _: &Vm, _: &Progress, _: &Activation) {
        self.frames.pop();
    }
}

/// A global such as `time` goes by its type's name.
fn unnamed_root(vm: &Vm, frame: &Activation, operation: &Operation) -> String {
    let global = root_of(frame, operation).filter(|(root, _)| matches!(root, Value::Handle(_)));
    global.map_or("(…)".to_owned(), |(root, _)| vm.type_name(&root))
}

/// With floats rounded, since a line may have many.
fn brief(vm: &Vm, value: &Value) -> String {
    let round = |it: f64| if (0.01..1e9).contains(&it.abs()) { (it * 1e3).round() / 1e3 } else { it };
    let rounded = match value.clone().into_content() {
        Value::Float(float) => Value::Float(round(float)),
        Value::Vector(vector) => Value::Vector(vector.map(round)),
        other => other,
    };
    value_text(vm, Some(&rounded))
}
