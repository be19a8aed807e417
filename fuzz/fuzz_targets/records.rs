#![no_main]

use hensoku::fuzzing::RECORDS;

libfuzzer_sys::fuzz_target!(init: RECORDS.write_corpus(env!("CARGO_MANIFEST_DIR")), |input: &[u8]| RECORDS.run(input));
