//! Checks each rule's `hooks` against the methods in its source, since a hook that is not declared is never called.

use super::REGISTRY;
use crate::ruleset::Hooks;
use std::path::Path;

/// The flags of which a rule must declare one for a method of `Rule` to be called. Empty means that it always is.
fn flags_for(method: &str) -> Option<Hooks> {
    Some(match method {
        "open" | "resume" | "stuck" | "wording" | "tell_end" | "objection" => Hooks::empty(),
        "hindrance" | "duty" | "spends" => Hooks::empty(),
        "views" => Hooks::VIEWS,
        "reach" => Hooks::REACH,
        "attackers" => Hooks::ATTACKERS,
        "shields" => Hooks::SHIELDS,
        "checkers" => Hooks::CHECKERS,
        "proven_forms" => Hooks::FORMS,
        "drop_cells" => Hooks::DROP_CELLS,
        "repetition" => Hooks::REPETITION,
        "break_tie" => Hooks::TIEBREAK,
        "narrow" => Hooks::NARROW,
        "prefer" => Hooks::PREFER,
        "moves" => Hooks::MOVES,
        "en_passant" => Hooks::EN_PASSANT,
        "vary" => Hooks::VARY,
        "promotions" => Hooks::PROMOTIONS,
        "drops" => Hooks::DROPS,
        "add_steps" | "perform" => Hooks::OWN_STEPS | Hooks::PLACING,
        "odds" | "dice" => Hooks::OWN_STEPS,
        "intercepts" | "is_provisional" => Hooks::INTERCEPT,
        "swept" => Hooks::SWEEP,
        "supplier" => Hooks::SUPPLY,
        "effect" => Hooks::EFFECT,
        "settle" => Hooks::SETTLE,
        "begin_turn" => Hooks::BEGIN_TURN,
        "postpones_check" => Hooks::POSTPONE,
        "vetoes" => Hooks::VETO,
        "hand_over" => Hooks::HAND_OVER,
        "verdict" => Hooks::VERDICT,
        "lacks_progress" => Hooks::LACKS_PROGRESS,
        "cannot_win" => Hooks::CANNOT_WIN,
        "eval_term" => Hooks::EVAL_TERM,
        _ => return None,
    })
}

fn read_source(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The names of the functions in each top-level block whose first line passes a test.
fn methods(source: &str, is_header: fn(&str) -> bool) -> Vec<&str> {
    let mut names = Vec::new();
    let mut is_inside = false;
    for line in source.lines() {
        if is_header(line) {
            is_inside = !line.ends_with('}');
        } else if line.starts_with('}') {
            is_inside = false;
        } else if is_inside && let Some(signature) = line.trim_start().strip_prefix("fn ") {
            names.extend(signature.split(['(', '<']).next());
        }
    }
    names
}

fn flag_names(hooks: Hooks) -> String {
    let names: Vec<String> = hooks.iter_names().map(|(name, _)| format!("Hooks::{name}")).collect();
    names.join(" or ")
}

/// Each disagreement between the hooks that a rule declares and the methods in its source.
fn mismatches(rule: &str, declared: Hooks, source: &str) -> Vec<String> {
    let mut mismatches = Vec::new();
    let mut written = Hooks::empty();
    for method in methods(source, |line| line.starts_with("impl") && line.contains("Rule<")) {
        let flags = flags_for(method).unwrap_or(Hooks::empty());
        if !flags.is_empty() && !declared.intersects(flags) {
            mismatches.push(format!("{rule} writes `{method}` but does not declare {}", flag_names(flags)));
        }
        written |= flags;
    }

    // This flag has no method of its own.
    if written.contains(Hooks::ATTACKERS) {
        written |= Hooks::ALL_ATTACKERS;
    }
    for flag in declared.difference(written) {
        mismatches.push(format!("{rule} declares {} but writes no method for it", flag_names(flag)));
    }
    mismatches
}

#[test]
fn every_rule_declares_exactly_the_hooks_that_it_writes() {
    let mut all = Vec::new();
    for rule in REGISTRY {
        let source = read_source(&format!("rules/{}.rs", rule.name));
        all.extend(mismatches(rule.name, rule.hooks, &source));
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn the_check_knows_every_method_and_every_flag() {
    let source = read_source("ruleset/rule.rs");
    let mut known = Hooks::ALL_ATTACKERS;
    for method in methods(&source, |line| line.starts_with("pub trait Rule<")) {
        known |= flags_for(method).unwrap_or_else(|| panic!("`flags_for` does not know `Rule::{method}`"));
    }
    assert!(known.is_all(), "no method of `Rule` needs {}", flag_names(!known));
}

#[test]
fn the_check_names_the_rule_and_the_hook() {
    let source = "impl<const W: usize> Rule<W> for Broken {\n    fn verdict(&self) {\n    }\n}\nfn effect() {}\n";
    assert_eq!(
        mismatches("broken", Hooks::EFFECT, source),
        [
            "broken writes `verdict` but does not declare Hooks::VERDICT",
            "broken declares Hooks::EFFECT but writes no method for it",
        ]
    );
}
