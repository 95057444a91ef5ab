//! Expands the grammar's templates into a program that is mostly well typed, and so runs deep.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::grammar::{Grammar, Rule};
use super::program::{ENTRIES, NEXT_FILE, Piece, Program};

const PRELUDE: &str = "fn same(x) { x }\n";

const ENGINE_PRELUDE: &str = r#"import "util" as util; const SIZE = 2; const UP = vec2(0, -1); const TABLE = [3, 1, 2]; const RECORD = #{n: 1, x: 0.5, items: [1, 2], name: "a"};
export let speed = tunable(2.0, 0, 9); export let lives = 3; export let steps = [1, 2];
let count = lives - 1; let heat = 0.5; let label = "a"; let facing = UP; let path = [UP, -UP]; let list = [1, 2, 3];
let grid = [[4, 5], TABLE]; let record = RECORD; let records = [RECORD, RECORD];
let other = if this == Foe { Hero } else { Foe }; let anything = 1; let callback = |x| x * 2;
"#;

/// Sorts that variables, parameters and results have. The last two need the engine.
const VALUE_SORTS: &str = "iiiffbsaagmkdzvv";
/// Sorts that are sometimes given a value of another.
const FALLIBLE_SORTS: &str = "ifbscagmvxz";

#[derive(Clone)]
struct Variable {
    name: String,
    sort: char,
    is_constant: bool,
}

struct Function {
    parameters: Vec<char>,
    returns: char,
    /// If so, its first argument counts down.
    recurses: bool,
}

/// What depends on where in the program a piece is.
#[derive(Clone, Default)]
struct Context {
    variables: Vec<Variable>,
    /// Declared, but not in scope yet.
    pending: Vec<Variable>,
    in_loop: bool,
    returns: char,
    /// How many more templates may nest.
    depth: u32,
}

struct Generator<'a> {
    grammar: &'a Grammar,
    random: Pcg32,
    uses_engine: bool,
    /// Whether the function that is being written may have `await`.
    may_wait: bool,
    /// In thousandths: how often a value is of the wrong sort.
    wrong_sort: u32,
    /// Templates left for this function, after which all nesting ends.
    budget: u32,
    /// Those that may be called from here.
    functions: Vec<Function>,
    is_in_last_function: bool,
    names: usize,
}

pub fn generate(grammar: &Grammar, seed: u64) -> Program {
    let mut random = Pcg32::new(seed, 1);
    let (uses_engine, wrong_sort) =
        (random.next_u32().is_multiple_of(2), [0, 3, 12][random.next_u32() as usize % 3]);
    let functions = Vec::new();
    let mut this = Generator {
        grammar,
        random,
        uses_engine,
        may_wait: false,
        wrong_sort,
        budget: 0,
        functions,
        is_in_last_function: false,
        names: 0,
    };
    let mut parts = vec![Piece::text(PRELUDE), Piece::text(if uses_engine { ENGINE_PRELUDE } else { "" })];
    let helpers = this.below(3);
    parts.extend((0..=helpers).map(|index| this.function(if index == helpers { 24 } else { 8 })));
    if uses_engine && this.per_mille(400) {
        parts.extend((0..=this.below(2)).map(|_| this.heir()));
    }
    // The same function gets arguments and fields of other kinds than it was compiled for.
    parts.extend((0..ENTRIES).map(|index| this.entry(index)));
    Program { seed, uses_engine, root: Piece::of(parts) }
}

impl Generator<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn per_mille(&mut self, chance: u32) -> bool {
        self.random.next_u32() % 1000 < chance
    }

    fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<_> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.below(choices.len())))
    }

    fn value_sort(&mut self) -> char {
        let count = VALUE_SORTS.len() - if self.uses_engine { 0 } else { 2 };
        char::from(VALUE_SORTS.as_bytes()[self.below(count)])
    }

    fn fresh_name(&mut self, sort: char) -> String {
        self.names += 1;
        format!("{sort}{}", self.names)
    }

    fn function(&mut self, budget: u32) -> Piece {
        self.may_wait = self.per_mille(300);
        let index = self.functions.len();
        let function = if index == 0 && budget < 24 {
            Function { parameters: vec!['i'], returns: 'i', recurses: false }
        } else {
            let parameters = (0..1 + self.below(3)).map(|_| self.value_sort()).collect();
            Function { parameters, returns: self.value_sort(), recurses: self.per_mille(200) }
        };
        let mut context = Context { returns: function.returns, depth: 5, ..Context::default() };
        for &sort in &function.parameters {
            context.variables.push(Variable { name: self.fresh_name(sort), sort, is_constant: false });
        }
        let names = context.variables.iter().map(|variable| variable.name.as_str());
        let names: Vec<_> = function.recurses.then_some("level").into_iter().chain(names).collect();
        let mut parts = vec![Piece::text(format!("fn f{index}({}) {{\n", names.join(", ")))];
        let mut unlisted = Some(function);
        if let Some(function) = unlisted.take_if(|function| function.recurses) {
            self.budget = 0;
            parts.extend(self.expand("if level < 1 { return $R; }\n", &mut context));
            self.functions.push(function);
            self.is_in_last_function = true;
        }
        for _ in 0..budget as usize / 12 + self.below(budget as usize / 6) {
            self.budget = self.below(3) as u32;
            parts.push(self.statement('D', &mut context));
        }
        for _ in 0..=budget / 12 {
            self.budget = budget / 3;
            let sort = if self.per_mille(600) { 'T' } else { 'S' };
            parts.push(self.statement(sort, &mut context));
        }
        let is_printable = |variable: &&Variable| self.uses_engine || !"ko".contains(variable.sort);
        let print = |variable: &Variable| Piece {
            simplest: Some(""),
            ..Piece::text(format!("print({});", variable.name))
        };
        parts.extend(context.variables.iter().filter(is_printable).map(print));
        self.budget = 3;
        parts.extend(self.expand("\n$R\n}\n", &mut context));
        self.functions.extend(unlisted);
        self.is_in_last_function = false;
        Piece::of(parts)
    }

    /// The start of a script that extends what is above it, and replaces some of that.
    fn heir(&mut self) -> Piece {
        let mut text = format!("{NEXT_FILE}let heat = 1.5; let added = [this.heat];\n");
        for index in 0..self.functions.len() {
            let Function { parameters, recurses, .. } = &self.functions[index];
            let names: Vec<_> =
                (0..parameters.len() + usize::from(*recurses)).map(|at| format!("p{at}")).collect();
            let call = format!("f{index}({})", names.join(", "));
            let wait = if self.per_mille(200) { "await " } else { "" };
            if self.per_mille(600) {
                text += &format!("fn {call} {{ this.added.push({index}); {wait}base::{call} }}\n");
            }
        }
        Piece::text(text)
    }

    fn entry(&mut self, index: usize) -> Piece {
        self.may_wait = false;
        let (wrong_sort, context) =
            (self.wrong_sort, &mut Context { returns: 'i', depth: 1, ..Context::default() });
        (self.wrong_sort, self.budget) = (if index == 0 { 0 } else { 50 }, 0);
        let mut parts = vec![Piece::text(format!("fn entry{index}() {{ "))];
        if self.uses_engine && index > 0 {
            let field =
                self.pick(["anything", "anything", "count", "heat", "facing", "list"]).unwrap_or_default();
            let change =
                self.expand(&format!("this.{field} = $d; "), context).filter(|_| self.per_mille(200));
            parts.extend(change.map(|change| Piece { simplest: Some(""), ..change }));
        }
        let last = self.functions.len() - 1;
        let call = self.call(last, context).unwrap_or_default();
        let shown = if self.functions[last].returns == 'k' { ".call(1)" } else { "" };
        let call = Piece { simplest: Some("0"), ..Piece::of(vec![call, Piece::text(shown)]) };
        parts.extend([call, Piece::text(" }\n")]);
        self.wrong_sort = wrong_sort;
        Piece::of(parts)
    }

    fn call(&mut self, index: usize, context: &mut Context) -> Option<Piece> {
        let function = &self.functions[index];
        let is_own = self.is_in_last_function && index + 1 == self.functions.len();
        let level = function.recurses.then(|| if is_own { "level - 1" } else { "2" }.to_owned());
        let arguments: Vec<_> =
            level.into_iter().chain(function.parameters.iter().map(|sort| format!("${sort}"))).collect();
        let receiver = if self.uses_engine && self.per_mille(300) { "$N." } else { "" };
        self.expand(&format!("{receiver}f{index}({})", arguments.join(", ")), context)
    }

    /// What it declares stays in scope.
    fn statement(&mut self, sort: char, context: &mut Context) -> Piece {
        let mut inner = context.clone();
        let Some(piece) = self.by_rule(&sort.to_string(), &mut inner) else { return Piece::default() };
        context.variables.append(&mut inner.pending);
        Piece { sort: Some('S'), simplest: Some(""), ..Piece::of(vec![piece, Piece::text(";\n")]) }
    }

    fn statements(&mut self, mut context: Context) -> Piece {
        let count = 1 + self.below(if self.budget > 0 { 3 } else { 1 });
        Piece::of((0..count).map(|_| self.statement('S', &mut context)).collect())
    }

    fn value(&mut self, mut sort: char, context: &Context) -> Option<Piece> {
        let (wanted, simplest) = (Some(sort), self.grammar.simplest(sort));
        if FALLIBLE_SORTS.contains(sort) && self.per_mille(self.wrong_sort) {
            sort = 'W';
        }
        let is_leaf = context.depth == 0 || self.budget == 0;
        let variable =
            self.variable(sort, context, false).filter(|_| self.per_mille(if is_leaf { 750 } else { 350 }));
        let piece = variable.or_else(|| self.by_rule(&sort.to_string(), &mut context.clone()))?;
        Some(Piece { sort: wanted, simplest, ..Piece::of(vec![piece]) })
    }

    fn variable(&mut self, sort: char, context: &Context, to_change: bool) -> Option<Piece> {
        let fits = |variable: &&Variable| variable.sort == sort && !(to_change && variable.is_constant);
        self.pick(context.variables.iter().filter(fits)).map(|variable| Piece::text(&variable.name))
    }

    fn place(&mut self, sort: char, context: &Context) -> Option<Piece> {
        let variable = self.variable(sort, context, true);
        if variable.is_some() && self.per_mille(600) {
            return variable;
        }
        self.by_rule(&format!("@{sort}"), &mut context.clone()).or(variable)
    }

    /// Tries rules until one finds the variables and functions that it needs. `context` keeps what is pending.
    fn by_rule(&mut self, sort: &str, context: &mut Context) -> Option<Piece> {
        let is_leaf = context.depth == 0 || self.budget == 0;
        let is_allowed = |rule: &&Rule| {
            (rule.is_terminal || !is_leaf)
                && (self.uses_engine || !rule.uses_engine)
                && (context.in_loop || !rule.needs_loop)
                // A closure with `await` may not change its `this`.
                && (!rule.waits || self.may_wait && context.variables.iter().all(|it| it.name != "this"))
        };
        let mut rules: Vec<_> = self.grammar.rules(sort).iter().filter(is_allowed).collect();
        for _ in 0..rules.len().min(6) {
            let mut ticket = self.random.next_u32() % rules.iter().map(|rule| rule.weight).sum::<u32>();
            let drawn = rules
                .iter()
                .position(|rule| ticket.checked_sub(rule.weight).map(|left| ticket = left).is_none());
            let rule = rules.swap_remove(drawn?);
            let mut inner = Context { pending: Vec::new(), ..context.clone() };
            if !rule.is_terminal {
                (inner.depth, self.budget) = (inner.depth - 1, self.budget.saturating_sub(1));
            }
            if let Some(piece) = self.expand(rule.template, &mut inner) {
                context.pending = inner.pending;
                return Some(piece);
            }
        }
        None
    }

    fn expand(&mut self, template: &str, context: &mut Context) -> Option<Piece> {
        let (mut stretches, mut own_name) = (template.split('$'), None);
        let mut parts = vec![Piece::text(stretches.next()?)];
        for stretch in stretches {
            let mut rest = stretch.chars();
            parts.push(match rest.next()? {
                '{' => Piece::text("${"),
                '#' => Piece::text(&*own_name.get_or_insert_with(|| self.fresh_name('t'))),
                '0' => self
                    .functions
                    .first()
                    .filter(|first| first.parameters == ['i'] && first.returns == 'i' && !first.recurses)
                    .map(|_| Piece::text("f0"))?,
                'R' => self.value(context.returns, context)?,
                'B' => self.statements(context.enter()),
                'L' => self.statements(Context { in_loop: true, ..context.enter() }),
                '@' => self.place(rest.next()?, context)?,
                '|' => self.closure_body(rest.next()?, context)?,
                '&' => {
                    let sort = rest.next()?;
                    let gives = |function: &Function| {
                        function.returns == sort || (sort == 'd' && function.returns != 'k')
                    };
                    let fitting: Vec<_> =
                        (0..self.functions.len()).filter(|&index| gives(&self.functions[index])).collect();
                    let index = self.pick(fitting)?;
                    self.call(index, &mut context.clone())?
                }
                sign @ ('+' | '=' | '^') => self.declare(sign, rest.next()?, context),
                sort => self.value(sort, context)?,
            });
            parts.push(Piece::text(rest.as_str()));
        }
        Some(Piece::of(parts))
    }

    fn declare(&mut self, sign: char, sort: char, context: &mut Context) -> Piece {
        let may_hide =
            |variable: &&Variable| variable.sort == sort && variable.name != "this" && !variable.is_constant;
        let hidden = self.pick(context.variables.iter().filter(may_hide));
        let name = match hidden.filter(|_| sign == '+' && context.pending.is_empty() && self.per_mille(100)) {
            _ if sign == '^' => "this".to_owned(),
            Some(hidden) => hidden.name.clone(),
            None => self.fresh_name(sort),
        };
        let written = Piece::text(if sign == '^' { "" } else { &name });
        context.pending.push(Variable { name, sort, is_constant: sign == '=' });
        written
    }

    fn closure_body(&mut self, sort: char, context: &mut Context) -> Option<Piece> {
        let mut inner = Context { in_loop: false, returns: sort, ..context.clone() };
        inner.variables.retain(|variable| variable.name != "this");
        context.pending.clear();
        let template = if self.per_mille(400) { "{ $B $R }" } else { "$R" };
        self.expand(template, &mut inner.enter())
    }
}

impl Context {
    /// The context of a body, which has the pending variables to itself.
    fn enter(&mut self) -> Self {
        let pending = std::mem::take(&mut self.pending);
        Self { variables: [&self.variables[..], &pending].concat(), ..self.clone() }
    }
}
