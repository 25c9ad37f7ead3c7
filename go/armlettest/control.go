package armlettest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// controlError is a refusal by the control API.
type controlError struct {
	Code, Message string
}

func (e *controlError) Error() string {
	return e.Message
}

// control calls the control API, and decodes its answer into result unless that is nil.
func (e *emulator) control(method, path string, query url.Values, body string, result any) error {
	request, err := http.NewRequest(method, e.HTTPURL+"/_armlet/"+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.URL.RawQuery = query.Encode()
	if e.ControlToken != "" {
		request.Header.Set("Authorization", "Bearer "+e.ControlToken)
	}
	response, err := e.direct.Do(request)
	if err != nil {
		return fmt.Errorf("armlet does not answer: %w", err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return fmt.Errorf("cannot read armlet's answer to %s %s: %w", method, path, err)
	}
	if response.StatusCode != http.StatusOK {
		var refusal struct{ Error *controlError }
		if json.Unmarshal(answer, &refusal) != nil || refusal.Error == nil {
			return fmt.Errorf("armlet answered %s %s with %s: %q", method, path, response.Status, answer)
		}
		return refusal.Error
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer, result)
}

// control calls a route that can be held to one subscription.
func (c *Cloud) control(method, path, body string, result any) error {
	return c.emulator.control(method, path, c.query(), body, result)
}

// query holds a route to this Cloud's part of the emulator.
func (c *Cloud) query() url.Values {
	if c.isShared {
		return url.Values{"subscription": {c.SubscriptionID}}
	}
	return url.Values{}
}

// run runs one of armlet's commands on this Cloud's part of the emulator.
func (c *Cloud) run(arguments ...string) ([]byte, error) {
	return c.emulator.run(c.commandVariables(), arguments...)
}

// commandVariables lead armlet's commands to this Cloud.
func (c *Cloud) commandVariables() []string {
	variables := []string{"ARMLET_DIR=" + c.emulator.dir}
	if c.isShared {
		variables = append(variables, "ARMLET_SUBSCRIPTION="+c.SubscriptionID)
	}
	return variables
}
