package jupyter_test

import (
	"testing"

	"coldstart/nav/internal/lang/langtest"
)

func TestRepositories(t *testing.T) { langtest.Run(t) }
