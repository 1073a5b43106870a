//! A Moving AI map, then its list of queries, which are also answered.

#![no_main]

use flurry::{GridMap, GridRouter};
use flurry_fuzz::{check_error, parts};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [map, queries] = parts(data);
    let Ok(map) = GridMap::read("a.map", map) else { return };
    match map.read_queries("a.scen", queries) {
        Err(error) => check_error(&error),
        Ok(queries) => {
            let mut router = GridRouter::new(&map);
            for query in queries {
                let [there, back] = [(query.from, query.to), (query.to, query.from)]
                    .map(|(from, to)| router.find(from, to).map_or(-1.0, |path| path.length));
                assert!((there - back).abs() < 1e-6, "{there} there and {back} back");
            }
        }
    }
});
