package ops

// Version is the release of this program.
const Version = "4.0.0"
