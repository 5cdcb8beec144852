//! Any bytes are refused or are the report of a search, which reads back the same and cannot be counted twice.

#![no_main]

use gliderport::SearchReport;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut report) = SearchReport::parse(bytes) {
        let json = report.to_json();
        let copy = SearchReport::parse(json.as_bytes()).unwrap_or_else(|error| panic!("{error}: {json}"));
        assert_eq!(copy, report);
        assert!(report.objects().iter().all(|object| object.count > 0 && !object.samples.is_empty()));
        assert_eq!(report.merge(&copy).is_ok(), copy.soups() == 0);
    }
});
