//! Expressions, worked out for every value that their flags can hold.
//!
//! One flag, the one with the most values or the one that is assigned, is followed as a table: an outcome for each of its
//! values. Everything else that an expression reads is split into cases. So `code = code * 10 + digit` is ten tables,
//! however many codes there are.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wayfare_engine::probe::{Context, Datum, Fault, Outcome, Store, StoreMut, Variable, operate};
use wayfare_format::{Ask, Computed, Cond, Expr, Flag, Op, Operator, Quantity, Term, TravelFlag, Value};

use super::run::Run;
use super::things::Cases;
use crate::facts::StateVar;
use crate::graph::{Cell, Change, Fork, Limit, Mark, Node, NodeId, Site, Test, When};
use crate::ranges::{MOST_CASES, longest_trip, named, travel_values};

/// How many outcomes one operator may work out.
const MOST_OUTCOMES: usize = 4_000_000;

/// An outcome for each value of the tabled flag, or one for all of them.
type Column = Rc<[Outcome]>;
/// None where there are too many cases, or the result depends on just what was typed.
type Worth = Option<Cases<Column>>;

/// What an expression comes to.
struct Worked {
    worth: Worth,
    tabled: Option<Cell>,
    /// It never holds, but it tests each flag that was read. Where it is kept, so is the check that those flags stay
    /// within their lists.
    reads: When,
}

fn only(outcome: Outcome) -> Column {
    Rc::from([outcome])
}

fn nth(column: &Column, index: usize) -> &Outcome {
    &column[index.min(column.len() - 1)]
}

impl Run<'_, '_> {
    /// The cell of a flag's variable, with every value that the proof lets it hold.
    fn listed(&mut self, var: StateVar) -> (Cell, Rc<[Value]>) {
        let cell = self.cell(var);
        (cell, self.all.list(cell))
    }

    /// That a listed cell has one of the values that `passes` takes, by its place in the list.
    fn among(&mut self, cell: Cell, passes: impl Fn(usize) -> bool) -> When {
        let count = self.all.list(cell).len();
        self.all.graph.among(cell, (0..count).map(passes).collect())
    }

    /// The variable of a flag that has just one.
    fn sole(&mut self, flag: Flag, context: Context) -> Option<StateVar> {
        match (flag, &self.state_vars(Variable::of(flag, context, self.now.room))[..]) {
            (Flag::Travel(_), _) => None,
            (_, &[(When::ALWAYS, var)]) => Some(var),
            _ => None,
        }
    }

    fn work_out(&mut self, expr: &Expr, context: Context, assigned: Option<StateVar>) -> Worked {
        let flags = expr.terms.iter().filter_map(|term| if let Term::Flag(flag) = *term { Some(flag) } else { None });
        let vars: Vec<_> = flags.filter_map(|flag| self.sole(flag, context)).collect();
        let tabled = vars.into_iter().max_by_key(|&var| (Some(var) == assigned, self.listed(var).1.len()));
        let mut read = Vec::new();
        let leaf = |run: &mut Self, term: &Term| match *term {
            Term::Value(value) => {
                run.all.words.insert(value);
                Some(vec![(When::ALWAYS, only(Ok(value.into())))])
            }
            Term::Flag(Flag::Travel(which)) => run.travel_cases(which),
            Term::Flag(flag) => Some(run.flag_cases(Variable::of(flag, context, run.now.room), tabled, &mut read)),
            Term::Holds(ref cond) => {
                let holds = run.when(cond, context);
                Some(
                    [(holds, true), (run.not(holds), false)]
                        .map(|(when, it)| (when, only(Ok(Value::Bool(it).into()))))
                        .into(),
                )
            }
            Term::Count(item) => {
                let stack = run.story[item].stack;
                let exactly = |count: u32| {
                    let (has, more) =
                        (run.has_items(run.now.hero, item, count), run.has_items(run.now.hero, item, count + 1));
                    let parts = [has, run.not(more)];
                    (run.and(parts), only(Ok(Value::Int(count.into()).into())))
                };
                (u64::from(stack) <= MOST_CASES).then(|| (0..=stack).map(exactly).collect())
            }
            Term::Die(_) | Term::Apply(_) => None,
        };
        let worth = expr.fold(self, leaf, Self::combine).flatten();
        let never: Vec<_> = read.into_iter().map(|cell| self.among(cell, |_| false)).collect();
        Worked { worth, tabled: tabled.map(|var| self.cell(var)), reads: self.or(never) }
    }

    fn travel_cases(&mut self, which: TravelFlag) -> Worth {
        let values = travel_values(self.story, which);
        let case =
            |run: &mut Self, value| (run.passes(Variable::Travel(which), Test::Equals(value)), only(Ok(value.into())));
        let is_whole = which != TravelFlag::Left || longest_trip(self.story) <= MOST_CASES;
        is_whole.then(|| values.into_iter().map(|value| case(self, value)).collect())
    }

    fn flag_cases(&mut self, variable: Variable, tabled: Option<StateVar>, read: &mut Vec<Cell>) -> Cases<Column> {
        let mut cases = Vec::new();
        for (when, var) in self.state_vars(variable) {
            let (cell, values) = self.listed(var);
            read.push(cell);
            if Some(var) == tabled {
                cases.push((when, values.iter().map(|&value| Ok(self.all.graph.datum(self.story, value))).collect()));
                continue;
            }
            for &value in values.iter() {
                let parts = [when, self.is(var, Test::Exactly(value))];
                cases.push((self.and(parts), only(Ok(self.all.graph.datum(self.story, value)))));
            }
        }
        cases
    }

    fn combine(&mut self, operator: Operator, first: Worth, second: Option<Worth>) -> Worth {
        let (first, second) =
            (first?, second.unwrap_or_else(|| Some(vec![(When::ALWAYS, only(Err(Fault::Malformed)))]))?);
        let (mut merged, mut work) = (IndexMap::<Column, Vec<When>, FxBuildHasher>::default(), 0);
        for ((when, a), (also, b)) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            let both = self.and([*when, *also]);
            let pairs = (0..a.len().max(b.len())).map(|index| (nth(a, index), nth(b, index)));
            work += pairs.len() + 8;
            if work > MOST_OUTCOMES || pairs.clone().any(|(a, b)| self.depends_on_typing(operator, a, b)) {
                return None;
            }
            let column: Column = pairs.map(|(a, b)| operate(self.story, operator, a, Some(b))).collect();
            let is_even = column.iter().all(|outcome| *outcome == column[0]);
            merged.entry(if is_even { only(column[0].clone()) } else { column }).or_default().push(both);
        }
        Some(merged.into_iter().map(|(column, whens)| (self.or(whens), column)).collect())
    }

    /// A stranger stands for every answer that the story does not know. All of those come out alike only where they are
    /// compared with a known word, or with another answer.
    fn depends_on_typing(&self, operator: Operator, a: &Outcome, b: &Outcome) -> bool {
        let made = |outcome: &Outcome| match outcome {
            Ok(Datum::Made(text)) => Some(self.all.strangers.iter().any(|stranger| **stranger == **text)),
            Ok(Datum::Value(_)) | Err(_) => None,
        };
        let made = [made(a), made(b)];
        let compares = matches!(operator, Operator::Equal | Operator::Unequal) && !made.contains(&Some(false));
        made.contains(&Some(true)) && !compares && operator != Operator::ToText
    }

    /// The cases in which an expression gives each outcome.
    fn outcomes(&mut self, cases: Cases<Column>, tabled: Option<Cell>) -> Cases<Outcome> {
        let mut merged = IndexMap::<Outcome, Vec<When>, FxBuildHasher>::default();
        for (when, column) in cases {
            let distinct: crate::graph::Interned<_> = column.iter().collect();
            for outcome in distinct {
                let tabled = tabled.filter(|_| column.len() > 1);
                let parts = [when, tabled.map_or(When::ALWAYS, |cell| self.among(cell, |at| column[at] == *outcome))];
                merged.entry(outcome.clone()).or_default().push(self.and(parts));
            }
        }
        merged.into_iter().map(|(outcome, whens)| (self.or(whens), outcome)).collect()
    }

    /// That an expression is true. One that is at fault is not.
    pub fn expression_holds(&mut self, expr: &Expr, context: Context) -> When {
        let Worked { worth, tabled, reads } = self.work_out(expr, context, None);
        let Some(cases) = worth else {
            self.all.graph.beyond = Some(Limit::Expression(expr.source));
            return When::NEVER;
        };
        let truth = |outcome: &Outcome| Ok(Value::Bool(outcome.as_ref().is_ok_and(Datum::is_true)).into());
        let cases = cases.into_iter().map(|(when, column)| (when, column.iter().map(truth).collect())).collect();
        let holds = self.outcomes(cases, tabled).into_iter().find(|case| case.1 == Ok(Value::Bool(true).into()));
        let holds = holds.map_or(When::NEVER, |case| case.0);
        // Both ways, so that neither this nor its opposite can be settled without the flags.
        let parts = [self.or([holds, reads]), self.not(reads)];
        let cases = self.and(parts);
        self.all.graph.whole(cases)
    }

    /// The instruction that is running.
    fn site(&mut self) -> Site {
        let cursor = self.fiber().cursor().expect("an instruction runs in a frame of code");
        Site { block: cursor.block, pc: cursor.pc - 1 }
    }

    fn roll(&mut self, sides: u32) -> u32 {
        let site = self.site();
        self.mark_progress();
        self.fork(Fork::Random(site), &vec![When::ALWAYS; sides as usize]) as u32
    }

    /// None if its dice can fall in too many ways.
    fn rolled(&mut self, expr: &Expr) -> Option<Expr> {
        let mut rolled = (expr.throws() <= MOST_CASES).then(|| expr.clone())?;
        rolled.roll(&mut |sides| self.roll(sides));
        Some(rolled)
    }

    pub fn give_up(&mut self, limit: Limit) {
        self.note(Mark::Limit(limit));
        self.stop = Some(NodeId::TOO_DEEP);
    }

    /// The condition of an `if`, which may have dice.
    pub fn roll_and_test(&mut self, cond: &Cond, context: Context) -> When {
        match cond.throws() {
            1 => self.when(cond, context),
            ..=MOST_CASES => {
                let mut rolled = cond.clone();
                rolled.roll(&mut |sides| self.roll(sides));
                self.when(&rolled, context)
            }
            _ => {
                let site = self.site();
                self.give_up(Limit::Dice(site));
                When::NEVER
            }
        }
    }

    /// The instruction with its count. Its other numbers cannot bear on the story, and stay open.
    pub fn compute(&mut self, computed: &Computed, context: Context) -> Option<Op> {
        let mut op = computed.op.clone();
        let Some(expr) = computed.gives(Quantity::Count) else { return Some(op) };
        let worked = self.rolled(expr).map(|rolled| self.work_out(&rolled, context, None));
        let Some(Worked { worth: Some(cases), tabled, reads }) = worked else {
            self.give_up(Limit::Expression(expr.source));
            return None;
        };
        let outcomes = self.outcomes(cases, tabled);
        let ways: Vec<_> =
            outcomes.iter().map(|case| case.0).chain([reads]).map(|when| self.all.graph.whole(when)).collect();
        // The last way is never taken. It keeps the fork in the slice, and with it the flags that were read.
        let Some((_, outcome)) = outcomes.get(self.fork(Fork::Test, &ways)) else {
            self.give_up(Limit::Expression(expr.source));
            return None;
        };
        op.set_number(Quantity::Count, outcome.as_ref().ok()?.quantity(Quantity::Count).ok()?);
        Some(op)
    }

    /// `flag + 1` and the like, where that is all that the flag needs: such a counter need not be listed.
    fn as_counting(&mut self, variable: Variable, expr: &Expr, context: Context) -> Option<Change> {
        let [Term::Flag(flag), Term::Value(Value::Int(by)), Term::Apply(operator)] = expr.terms[..] else {
            return None;
        };
        let by = i32::try_from(by).ok().map(i64::from)?;
        let by = [(Operator::Add, by), (Operator::Subtract, -by)].into_iter().find(|it| it.0 == operator)?.1;
        // Unlike `inc`, an expression is at fault on a text and on overflow.
        let is_tame = |datum: &Datum| datum.value(self.story).number().is_some_and(|it| it.unsigned_abs() < 1 << 53);
        let is_own = Variable::of(flag, context, self.now.room) == variable;
        (is_own && self.all.ranges().of(flag).iter().all(is_tame)).then_some(Change::Add(by))
    }

    pub fn assign_expression(&mut self, variable: Variable, expr: &Expr, context: Context) {
        if let Some(change) = self.as_counting(variable, expr, context) {
            return self.assign(variable, Some(change));
        }
        let rolled = self.rolled(expr);
        for (when, var) in self.state_vars(variable) {
            let worked = rolled.as_ref().map(|rolled| self.work_out(rolled, context, Some(var)));
            self.only_if(when, |run| run.store(var, worked));
        }
    }

    /// Writes what an expression came to. A fault leaves the flag as it was.
    fn store(&mut self, var: StateVar, worked: Option<Worked>) {
        let cell = self.cell(var);
        let Some(Worked { worth: Some(cases), tabled, reads }) = worked else { return self.lose_track(var) };
        let (mut ways, mut changes) = (Vec::new(), Vec::new());
        if tabled == Some(cell) {
            let list = self.all.list(cell);
            for (when, column) in cases {
                let mut new =
                    |(at, &old)| nth(&column, at).clone().map_or(old, |it| self.all.graph.value(self.story, it));
                let table: Rc<[Value]> = list.iter().enumerate().map(&mut new).collect();
                let parts = [when, self.among(cell, |at| table[at] != list[at])];
                changes.push(self.and(parts));
                ways.push((when, Write::Table(table)));
            }
        } else {
            for (when, outcome) in self.outcomes(cases, tabled) {
                let Ok(value) = outcome.map(|datum| self.all.graph.value(self.story, datum)) else {
                    ways.push((when, Write::Nothing));
                    continue;
                };
                if self.is_idle() {
                    let is_same = self.equals(var, value);
                    let parts = [when, self.not(is_same)];
                    changes.push(self.and(parts));
                }
                ways.push((when, Write::Value(value)));
            }
        }
        if self.is_idle() {
            changes.push(reads);
            let changes = self.or(changes);
            if !self.holds(changes) {
                return;
            }
            self.mark_progress();
        }
        ways.push((reads, Write::Table(Rc::default())));
        self.write_one_of(cell, ways);
    }

    /// The flag gets a value that the proof cannot follow. That is a limit only if the flag matters.
    fn lose_track(&mut self, var: StateVar) {
        let cell = self.cell(var);
        self.mark_progress();
        self.write_one_of(cell, vec![(When::ALWAYS, Write::Table(Rc::default()))]);
    }

    /// Exactly one of the ways is open.
    fn write_one_of(&mut self, cell: Cell, mut ways: Vec<(When, Write)>) {
        ways.retain(|way| way.0 != When::NEVER);
        self.branch_and_join(ways, |write, join| match write {
            Write::Nothing => Node::Jump(join),
            Write::Value(value) => Node::Write(cell, Change::Set(value), join),
            Write::Table(table) => Node::Map(cell, table, join),
        });
        self.wake_readers(cell);
    }

    /// The player types one of the answers that stand for all.
    pub fn ask(&mut self, ask: &Ask, site: Site, context: Context) {
        let answers = self.all.answers(ask, site);
        let chosen = self.fork(Fork::Menu(site), &vec![When::ALWAYS; answers.len()]);
        let variable = Variable::of(ask.flag, context, self.now.room);
        match answers[chosen].1.clone() {
            Some(datum) => {
                let value = self.all.graph.value(self.story, named(self.story, datum));
                self.assign(variable, Some(Change::Set(value)));
            }
            None => {
                for (when, var) in self.state_vars(variable) {
                    self.only_if(when, |run| run.lose_track(var));
                }
            }
        }
    }
}

enum Write {
    Nothing,
    Value(Value),
    /// A new value for each of the cell's list.
    Table(Rc<[Value]>),
}
