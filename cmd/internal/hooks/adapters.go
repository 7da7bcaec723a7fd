package hooks

import (
	"coldstart/cmd/internal/ops/setup/clients"
)

type object = map[string]any

// answer puts a reply in the one form that its client takes: Codex discards an object with any key that it does not know.
func answer(client clients.Name, e event, r reply) object {
	switch client {
	case clients.Cursor:
		return answerCursor(r)
	case clients.Gemini:
		return answerGemini(e, r)
	case clients.Copilot:
		if e.inVSCode {
			return answerVSCode(e, r)
		}
		return answerCopilot(r)
	}
	return answerClaudeOrCodex(e, r)
}

func answerClaudeOrCodex(e event, r reply) object {
	switch {
	case r.proceed != "":
		return object{"decision": "block", "reason": r.proceed}
	case r.deny != "":
		return object{"hookSpecificOutput": object{"hookEventName": e.native, "permissionDecision": "deny", "permissionDecisionReason": r.deny}}
	}
	return object{"hookSpecificOutput": object{"hookEventName": e.native, "additionalContext": r.context}}
}

func answerCursor(r reply) object {
	switch {
	case r.proceed != "":
		return object{"followup_message": r.proceed}
	case r.deny != "":
		// Its local runner gives the model the user's message.
		return object{"permission": "deny", "agent_message": r.deny, "user_message": r.deny}
	}
	return object{"additional_context": r.context}
}

func answerGemini(e event, r reply) object {
	if r.context == "" {
		return object{"decision": "deny", "reason": r.text()}
	}
	return answerClaudeOrCodex(e, r)
}

func answerVSCode(e event, r reply) object {
	if r.proceed != "" {
		return object{"hookSpecificOutput": object{"hookEventName": e.native, "decision": "block", "reason": r.proceed}}
	}
	return answerClaudeOrCodex(e, r)
}

func answerCopilot(r reply) object {
	switch {
	case r.proceed != "":
		return object{"decision": "block", "reason": r.proceed}
	case r.deny != "":
		return object{"permissionDecision": "deny", "permissionDecisionReason": r.deny}
	}
	return object{"additionalContext": r.context}
}
