schema_version: 1
module: support
version: 1
title: Support
description: Finds out why something went wrong for a customer, and puts it right.
case_types:
  - key: general
    name: General
    entry_stage: intake
    claim_policy: { requires: [], on_unverified: record }
  - key: data-fix
    name: Data fix
    description: Rows in a live system are wrong. It closes only once they have been read back.
    entry_stage: intake
    claim_policy: { requires: [state_readback], on_unverified: block }
  - key: incident
    name: Incident
    description: A service is down or misbehaving.
    entry_stage: intake
    claim_policy: { requires: [endpoint_health], on_unverified: warn }
  - key: question
    name: Question
    description: The customer needs an answer, and nothing changes.
    entry_stage: intake
    claim_policy: { requires: [], on_unverified: record }
stages:
  - key: intake
    name: Intake
    customer_wording: We have your request
    expected_minutes: 5
    agent: support
    produces: [arrival]
    gates: []
    next: [diagnose, wrap_up]
  - key: diagnose
    name: Diagnose
    customer_wording: We are finding the cause
    expected_minutes: 45
    agent: support
    consumes: [arrival]
    produces: [solution]
    gates: [solution_review]
    next: [fix, wrap_up]
  - key: fix
    name: Fix
    customer_wording: We are putting it right
    expected_minutes: 20
    agent: support
    consumes: [solution]
    produces: []
    gates: []
    next: [verify, diagnose]
  - key: verify
    name: Verify
    customer_wording: We are checking that it worked
    expected_minutes: 10
    agent: support
    produces: []
    gates: []
    next: [wrap_up, diagnose]
  - key: wrap_up
    name: Wrap up
    customer_wording: We are finishing up
    expected_minutes: 10
    agent: support
    produces: [experience]
    gates: []
    next: []
agents:
  - key: support
    name: Support agent
    purpose: Works a case from its arrival to its result.
    consults: [support/experience]
gates:
  - { key: solution_review, name: Solution review, role: approver, papers: [solution] }
papers:
  - { key: arrival, name: Arrival, contract: normalised-arrival }
  - { key: solution, name: Solution packet, contract: solution-packet }
  - { key: experience, name: Experience entry, contract: experience-entry }
