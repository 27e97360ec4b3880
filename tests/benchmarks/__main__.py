from tests.benchmarks.suites import main

main()
