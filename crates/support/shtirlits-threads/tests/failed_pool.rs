//! A process has one global pool, so this test has a process to itself.

#[test]
fn after_the_programs_own_pool_has_failed_the_work_stays_here() {
    let refuse = |_| Err(std::io::Error::other("no threads"));
    assert!(rayon::ThreadPoolBuilder::new().spawn_handler(refuse).build_global().is_err());
    assert_eq!(shtirlits_threads::map(0..3, |number| number), [0, 1, 2]);
    assert!(!shtirlits_threads::available());
}
