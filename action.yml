name: armlet
description: Installs and starts armlet, a local Azure control plane. See docs/guide/ci.md.
branding: { icon: cloud, color: blue }
inputs:
  from:
    description: A wheel, a release archive or a binary to install. Without it, cargo builds the action's own checkout.
    default: ""
  start:
    description: Whether to start an emulator. `armlet exec` starts its own.
    default: "true"
  profile:
    description: Which cloud to be, by name or by file
    default: ""
  scenario:
    description: A scenario to play from the start, by name or by file
    default: ""
  arguments:
    description: More flags for `armlet serve`, one on each line, such as `--timing=realistic`
    default: ""
outputs:
  url:
    description: The emulator's HTTP address, which is also its proxy
    value: ${{ steps.start.outputs.url }}
  ca-file:
    description: The certificate that clients must trust
    value: ${{ steps.start.outputs.ca-file }}
  subscription-id:
    description: The subscription that clients are given
    value: ${{ steps.start.outputs.subscription-id }}
  log-file:
    description: The emulator's log, with the reason for each refusal
    value: ${{ steps.start.outputs.log-file }}
runs:
  using: composite
  # Inputs reach the scripts as variables, so that no shell reads them as code.
  steps:
    - id: install
      shell: bash
      env:
        INPUT_FROM: ${{ inputs.from }}
      run: '"$GITHUB_ACTION_PATH/.github/action/install"'
    - id: start
      shell: bash
      env:
        INPUT_START: ${{ inputs.start }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_SCENARIO: ${{ inputs.scenario }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/.github/action/start"'
