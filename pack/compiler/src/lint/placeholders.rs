//! Placeholders that nothing fills, and that the player would read as they are written.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfare_format::text::{Subject, placeholders, unclosed};
use wayfare_format::{Op, StageOp, Story, TextId, all_menu_texts};

use crate::diagnostics::{Code, Report, nearest};
use crate::locale::{WORD_ROLE, is_number};
use crate::lower::Lowered;
use crate::source_map::TextUse;

const REPLY_WORDS: [&str; 3] = ["item", "target", "name"];
const LITERAL: &str = "to show a brace, write {'{'}";

pub(super) fn check(lowered: &Lowered, report: &mut Report) {
    let story = &lowered.story;
    let replies = replies(story);
    let given = given_words(story);
    for &TextUse { text, span, role, .. } in &lowered.map.texts {
        let source = &story[text].source;
        if span == Default::default() || !source.contains('{') {
            continue;
        }
        let mut warn = |message: String, hint: String| _ = report.warning(Code::Placeholder, span, message).hint(hint);
        if role == "title" || role == WORD_ROLE {
            for it in placeholders(source).filter(|it| !matches!(it.subject, Subject::Word(_))) {
                warn(format!("nothing fills {}", it.written), format!("a {role} shows as it is written"));
            }
            continue;
        }
        let words: &[&str] = match role {
            "line" if replies.contains(&text) => &REPLY_WORDS,
            "menu" | "sentence" => given.get(&text).map_or(&[], Vec::as_slice),
            _ => &[],
        };
        for placeholder in placeholders(source) {
            let Subject::Word(word) = placeholder.subject else { continue };
            if !words.contains(&word) {
                warn(format!("nothing fills {}, which shows as it is written", placeholder.written), hint(word, words));
            } else if placeholder.has_forms() && !is_number(word) {
                warn(format!("{} has no number to choose by", placeholder.written), format!("write {{{word}}}"));
            }
        }
        for open in unclosed(source, |word| words.contains(&word)) {
            warn(format!("{open} has no closing brace, and shows as it is written"), LITERAL.into());
        }
    }
}

fn hint(word: &str, words: &[&str]) -> String {
    let meant = match word.split_once([':', '：']) {
        Some((kind, name)) => {
            nearest(kind.trim(), ["flag", "count", "expr"]).map(|kind| format!("{kind}:{}", name.trim()))
        }
        None => nearest(word.trim(), words.iter().copied()).map(str::to_owned),
    };
    let known: String = words.iter().map(|word| format!("{{{word}}}, ")).collect();
    match meant {
        Some(meant) => format!("did you mean {{{meant}}}?"),
        None => format!("this text can show {known}{{flag:name}} and {{count:item}}; {LITERAL}"),
    }
}

/// The lines that only ever answer an action, and so can name what it was done with.
fn replies(story: &Story) -> FxHashSet<TextId> {
    let is_reply = |op: &&Op| matches!(op, Op::Stage(StageOp::Reply { .. }));
    let mut replies: FxHashSet<_> = story.ops().filter(is_reply).filter_map(Op::speech).map(|it| it.text).collect();
    for said in story.ops().filter(|op| !is_reply(op)).filter_map(Op::speech) {
        replies.remove(&said.text);
    }
    replies
}

/// The words that each text which an author can reword is filled with: those of its built-in wording.
fn given_words(story: &Story) -> FxHashMap<TextId, Vec<&'static str>> {
    let words = |english: &'static str| {
        let word = |subject| if let Subject::Word(word) = subject { Some(word) } else { None };
        placeholders(english).filter_map(|it| word(it.subject)).collect()
    };
    let menus = story.presentation.menu_texts.iter().zip(all_menu_texts());
    let menus = menus.map(|(&(_, text), &(_, english))| (text, words(english)));
    menus.chain([(story.travel.shuttle_label, vec!["name"])]).collect()
}
