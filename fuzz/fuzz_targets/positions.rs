#![no_main]

use hensoku::fuzzing::POSITIONS;

libfuzzer_sys::fuzz_target!(init: POSITIONS.write_corpus(env!("CARGO_MANIFEST_DIR")), |input: &[u8]| POSITIONS.run(input));
