#![no_main]

use hensoku::fuzzing::STEPS;

libfuzzer_sys::fuzz_target!(init: STEPS.write_corpus(env!("CARGO_MANIFEST_DIR")), |input: &[u8]| STEPS.run(input));
