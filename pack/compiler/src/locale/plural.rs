//! Plural rules: the `Plural-Forms` header of a PO file, and the rule of a language whose file has none.

use wayfare_format::text::{LanguageTag, Operator, PluralRule, RuleStep};

use super::po::Entry;

pub const FIELD: &str = "Plural-Forms";
/// What gettext's templates have, for a translator's tool to replace.
pub const UNSET: &str = "nplurals=INTEGER; plural=EXPRESSION;";
pub(super) const MOST_FORMS: u8 = 16;
/// Also bounds how deep the parser nests.
const MOST_BYTES: usize = 1000;

/// From the loosest binding to the tightest. Of two that begin alike, the longer comes first.
const OPERATORS: [&[(&str, Operator)]; 6] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[("==", Operator::Equal), ("!=", Operator::NotEqual)],
    &[("<=", Operator::AtMost), (">=", Operator::AtLeast), ("<", Operator::Less), (">", Operator::More)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// The `Plural-Forms` of a language, for whole numbers.
pub fn usual_header(code: &str) -> &'static str {
    let tag = LanguageTag::parse(code);
    match (&*tag.language, &*tag.region) {
        ("ja" | "zh" | "yue" | "ko" | "th" | "vi" | "id" | "ms" | "km" | "lo" | "my", _) => "nplurals=1; plural=0;",
        ("pt", "" | "br") | ("fr" | "oc" | "fa" | "hi" | "bn" | "gu" | "kn" | "pa" | "am" | "hy" | "zu", _) => {
            "nplurals=2; plural=n>1;"
        }
        ("is" | "mk", _) => "nplurals=2; plural=n%10!=1 || n%100==11;",
        ("ru" | "uk" | "be" | "sr" | "hr" | "bs", _) => {
            "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;"
        }
        ("pl", _) => "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;",
        ("cs" | "sk", _) => "nplurals=3; plural=n==1 ? 0 : n>=2 && n<=4 ? 1 : 2;",
        ("lt", _) => "nplurals=3; plural=n%100>=11 && n%100<=19 || n%10==0 ? 2 : n%10==1 ? 0 : 1;",
        ("lv", _) => "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2;",
        ("ro", _) => "nplurals=3; plural=n==1 ? 0 : n==0 || n%100>=1 && n%100<=19 ? 1 : 2;",
        ("sl", _) => "nplurals=4; plural=n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3;",
        ("gd", _) => "nplurals=4; plural=n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>=3 && n<=19 ? 2 : 3;",
        ("ga", _) => "nplurals=5; plural=n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4;",
        ("cy", _) => "nplurals=6; plural=n<=3 ? n : n==6 ? 4 : 5;",
        ("ar", _) => "nplurals=6; plural=n<=2 ? n : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;",
        _ => "nplurals=2; plural=n!=1;",
    }
}

pub fn usual_rule(code: &str) -> PluralRule {
    parse(usual_header(code)).expect("the built-in rules are valid")
}

/// The rule that a file's header states, if any.
pub fn header_of(header: &Entry) -> Option<&str> {
    header.field(FIELD).filter(|rule| !rule.is_empty() && !rule.contains("EXPRESSION"))
}

/// Reads `nplurals=2; plural=n != 1;`. An error says what is wrong with it.
pub fn parse(header: &str) -> Result<PluralRule, String> {
    if header.len() > MOST_BYTES {
        return Err(format!("it is longer than {MOST_BYTES} bytes"));
    }
    let part = |name: &str| {
        let mut parts = header.split(';').filter_map(|part| part.split_once('='));
        parts.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim()).ok_or(format!("it has no {name}="))
    };
    let forms = part("nplurals")?.parse().ok().filter(|forms| (1..=MOST_FORMS).contains(forms));
    let forms = forms.ok_or(format!("nplurals must be from 1 to {MOST_FORMS}"))?;
    let mut parser = Parser { rest: part("plural")?, steps: Vec::new() };
    parser.choice(0)?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("an operator"));
    }
    let rule = PluralRule { forms, steps: parser.steps };
    match (0..=1000).find(|&n| rule.index(n).is_none_or(|index| index >= forms.into())) {
        Some(n) => Err(format!("for {n} it asks for more than {forms} forms")),
        None => Ok(rule),
    }
}

/// Turns the part of C that gettext allows into postfix steps.
struct Parser<'a> {
    /// Never begins with a space.
    rest: &'a str,
    steps: Vec<RuleStep>,
}

impl Parser<'_> {
    const DEEPEST: usize = 32;

    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} at \"{}\"", rest.chars().take(12).collect::<String>()),
        }
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(self.expected(token)) }
    }

    fn choice(&mut self, depth: usize) -> Result<(), String> {
        self.binary(0, depth)?;
        if self.take("?") {
            self.choice(depth + 1)?;
            self.require(":")?;
            self.choice(depth + 1)?;
            self.steps.push(RuleStep::Choose);
        }
        Ok(())
    }

    fn binary(&mut self, level: usize, depth: usize) -> Result<(), String> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand(depth) };
        self.binary(level + 1, depth)?;
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.take(token)) {
            self.binary(level + 1, depth)?;
            self.steps.push(RuleStep::Binary(operator));
        }
        Ok(())
    }

    fn operand(&mut self, depth: usize) -> Result<(), String> {
        if depth > Self::DEEPEST {
            return Err(format!("it nests more than {} deep", Self::DEEPEST));
        }
        if self.take("(") {
            self.choice(depth + 1)?;
            return self.require(")");
        }
        let step = if self.take("!") {
            self.operand(depth + 1)?;
            RuleStep::Not
        } else if self.take("n") {
            RuleStep::N
        } else {
            let digits = self.rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
            let number = digits.parse().map_err(|_| self.expected("n or a number"))?;
            self.take(digits);
            RuleStep::Number(number)
        };
        self.steps.push(step);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_without_a_header_has_its_own_rule() {
        let numbers = [0, 1, 2, 3, 5, 11, 12, 21, 22, 100, 101, 111];
        for (code, forms) in [
            ("de", "101111111111"),
            ("pt_PT", "101111111111"),
            ("pt-BR", "001111111111"),
            ("fr", "001111111111"),
            ("zh-Hant", "000000000000"),
            ("is", "101111101101"),
            ("ru_RU", "201122201202"),
            ("pl", "201122221222"),
            ("cs", "201122222222"),
            ("lt", "201112201202"),
            ("lv", "201111101101"),
            ("ro", "101111122211"),
            ("sl", "301233333303"),
            ("gd", "301220133333"),
            ("ga", "401224444444"),
            ("cy", "012355555555"),
            ("ar", "012334444554"),
        ] {
            let rule = usual_rule(code);
            assert_eq!(numbers.map(|n| rule.index(n).unwrap().to_string()).concat(), forms, "{code}");
        }
    }

    /// A formula with only the brackets that C needs, how tightly it binds, and its value for `n`.
    fn formula(rng: &mut fastrand::Rng, n: u64, depth: u32) -> (String, usize, u64) {
        type Apply = fn(u64, u64) -> u64;
        let operators: [(&str, usize, Apply); 13] = [
            ("||", 1, |a, b| u64::from(a | b != 0)),
            ("&&", 2, |a, b| u64::from(a.min(b) != 0)),
            ("==", 3, |a, b| u64::from(a == b)),
            ("!=", 3, |a, b| u64::from(a != b)),
            ("<", 4, |a, b| u64::from(a < b)),
            ("<=", 4, |a, b| u64::from(a <= b)),
            (">", 4, |a, b| u64::from(a > b)),
            (">=", 4, |a, b| u64::from(a >= b)),
            ("+", 5, u64::wrapping_add),
            ("-", 5, u64::wrapping_sub),
            ("*", 6, u64::wrapping_mul),
            ("/", 6, |a, b| a.checked_div(b).unwrap_or(0)),
            ("%", 6, |a, b| a.checked_rem(b).unwrap_or(0)),
        ];
        let (kind, number, space) = (rng.usize(..16), rng.u64(..20), [" ", ""][rng.usize(..2)]);
        let mut part = |least: usize| {
            let (text, binding, value) = formula(rng, n, depth - 1);
            (if binding < least { format!("({text})") } else { text }, value)
        };
        match kind {
            _ if depth == 0 && kind % 2 == 0 => ("n".into(), 7, n),
            _ if depth == 0 => (number.to_string(), 7, number),
            13 => {
                let (text, value) = part(7);
                (format!("!{text}"), 7, u64::from(value == 0))
            }
            14.. => {
                let [(a, test), (b, then), (c, otherwise)] = [1, 0, 0].map(part);
                (format!("{a}{space}?{b}:{space}{c}"), 0, if test != 0 { then } else { otherwise })
            }
            _ => {
                let (token, binding, apply) = operators[kind];
                let [(a, left), (b, right)] = [binding, binding + 1].map(part);
                (format!("{a}{space}{token}{space}{b}"), binding, apply(left, right))
            }
        }
    }

    #[test]
    fn a_formula_means_what_it_does_in_c_and_a_damaged_one_is_read_or_refused() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let n = rng.u64(..30);
            let (text, _, value) = formula(rng, n, 3);
            let mut header = format!("nplurals=13; plural=({text})%13;");
            assert_eq!(parse(&header).unwrap().index(n), Some(value % 13), "{header} for {n}");
            let at = rng.usize(..header.len());
            header.replace_range(at..=at, ["", "(", "?", "é", "99999999999999999999"][rng.usize(..5)]);
            assert!(parse(&header).ok().is_none_or(|rule| rule.index(n) < Some(rule.forms.into())), "{header}");
        }
    }

    #[test]
    fn a_wrong_header_is_refused_with_its_cause() {
        for (header, cause) in [
            ("plural=n!=1;".into(), "no nplurals="),
            ("nplurals=0; plural=0".into(), "from 1 to 16"),
            ("nplurals=2; plural=n=1".into(), "an operator at \"=1\""),
            ("nplurals=2; plural=(n>1".into(), "expected ) at its end"),
            ("nplurals=2; plural=n".into(), "for 2 it asks"),
            (format!("nplurals=2; plural={}n", "(".repeat(900)), "nests"),
        ] {
            assert!(parse(&header).is_err_and(|error| error.contains(cause)), "{header}");
        }
    }
}
