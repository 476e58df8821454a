# Hashes across threads and across 16 worlds at once, under the race detector.
go test -race ./scenes -run 'TestThreadsNeverChangeTheHash|TestSixteenWorldsAtOnceAgree'
# Every scene in the repository, rewound.
make build
bin/hoverkit test --rollback testdata scenes/catalogue scenes/testdata/format
