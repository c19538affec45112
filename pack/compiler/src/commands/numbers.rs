//! Numbers and values that a command may be given as expressions.

use wayfare_format::*;

use crate::symbols::{Draft, Lowering, Types};
use crate::syntax::declaring::*;

records! {
    /// A value that is worked out in play.
    Expression "an expression" {
        /// Such as `'purse - price * 2'`: see the manual's page on expressions.
        expr: Word,
    }
}

/// A value as it is written, or an expression for it.
pub(crate) type OrExpr<T> = Either<T, Expression>;

/// The name of a place, or a point whose coordinates may be expressions.
pub(crate) type ComputedPosition = Either<Word, (OrExpr<Coordinate>, OrExpr<Coordinate>)>;

impl Lowering<'_, '_> {
    /// The number as written. For an expression it is `stand_in`, and the command's instruction is given the real one
    /// each time that it runs.
    pub(super) fn computed<T: Copy>(
        &mut self,
        draft: &mut Draft,
        number: &OrExpr<T>,
        quantity: Quantity,
        stand_in: T,
    ) -> T {
        match number {
            Either::Left(number) => *number,
            Either::Right(Expression { expr, .. }) => {
                draft.numbers.extend(self.value_expression(expr, Types::NUMBER, None).map(|expr| (quantity, expr)));
                stand_in
            }
        }
    }

    pub(super) fn millis(&mut self, draft: &mut Draft, time: &OrExpr<Duration>) -> Millis {
        self.computed(draft, time, Quantity::Time, Number(1.0)).millis()
    }

    pub(super) fn position(&mut self, draft: &mut Draft, position: &ComputedPosition) -> Position {
        match position {
            Either::Left(word) => Either::Left(word.clone()),
            Either::Right((x, y)) => {
                let [x, y] =
                    [(x, Quantity::X), (y, Quantity::Y)].map(|(it, axis)| self.computed(draft, it, axis, Number(0.0)));
                Either::Right(Point::new(x.0, y.0))
            }
        }
    }
}

/// A command's instruction, with the expressions for its numbers if it has any.
pub(super) fn with_numbers(draft: &mut Draft, op: Option<Op>) -> Option<Op> {
    let (numbers, op) = (std::mem::take(&mut draft.numbers), op?);
    debug_assert!(numbers.iter().all(|number| op.clone().set_number(number.0, 1.0)), "{op:?} lacks such a number");
    Some(if numbers.is_empty() { op } else { Op::Computed(Box::new(Computed { op, numbers })) })
}
