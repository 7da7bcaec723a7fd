package ops

// Version is the release of this program.
const Version = "3.0.0"
