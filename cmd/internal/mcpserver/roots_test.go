//lint:file-ignore SA1019 Clients still rely on roots.

package mcpserver

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestARootIsAPathOfItsSystem(t *testing.T) {
	for _, c := range []struct{ system, uri, want string }{
		{"windows", "file:///C:/x", `C:\x`},
		{"windows", "file:///c%3A/my%20code/x", `c:\my code\x`},
		{"windows", "file://localhost/C:/x", `C:\x`},
		{"windows", "file://C:/x", `C:\x`},
		{"windows", `file://C:\my code\x`, `C:\my code\x`},
		{"windows", "file://server/share/x", `\\server\share\x`},
		{"linux", "file:///C:/x", "/C:/x"},
		{"darwin", "file:///my%20code", "/my code"},
		{"linux", "https://example.com/x", "."},
	} {
		if got := firstFolder(c.system, &mcp.ListRootsResult{Roots: []*mcp.Root{{URI: c.uri}}}); got != c.want {
			t.Errorf("%s on %s is %s", c.uri, c.system, got)
		}
	}
}
