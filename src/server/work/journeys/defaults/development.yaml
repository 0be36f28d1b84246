schema_version: 1
module: development
version: 1
title: Development
description: Changes code, and releases it.
case_types:
  - key: general
    name: General
    entry_stage: scope
    claim_policy: { requires: [], on_unverified: record }
  - key: defect
    name: Defect
    description: The code does the wrong thing.
    entry_stage: scope
    claim_policy: { requires: [test_run], on_unverified: warn }
  - key: feature
    name: Feature
    description: The code should do something new.
    entry_stage: scope
    claim_policy: { requires: [test_run, endpoint_health], on_unverified: block }
  - key: maintenance
    name: Maintenance
    description: Routine work that needs no design, such as an upgrade or a key rotation.
    entry_stage: build
    claim_policy: { requires: [], on_unverified: record }
stages:
  - key: scope
    name: Scope
    customer_wording: We are looking at what is involved
    expected_minutes: 20
    agent: development
    produces: [branches]
    gates: []
    next: [design]
  - key: design
    name: Design
    customer_wording: We are working out the change
    expected_minutes: 60
    agent: development
    consumes: [branches]
    produces: [brief]
    gates: [brief_review]
    next: [build]
  - key: build
    name: Build
    customer_wording: We are making and testing the change
    expected_minutes: 120
    agent: development
    produces: []
    gates: []
    next: [release, design]
  - key: release
    name: Release
    customer_wording: We are releasing the change
    expected_minutes: 30
    agent: development
    produces: []
    gates: [release_approval]
    next: [sign_out, build]
  - key: sign_out
    name: Sign out
    customer_wording: We are finishing up
    expected_minutes: 10
    agent: development
    produces: [sign_out]
    gates: []
    next: []
agents:
  - key: development
    name: Development agent
    purpose: Reproduces, designs, builds and releases a change.
gates:
  - { key: brief_review, name: Brief review, role: approver, papers: [brief] }
  - { key: release_approval, name: Release approval, role: approver }
papers:
  - { key: branches, name: Branch set, contract: branch-set }
  - { key: brief, name: Brief, contract: brief }
  - { key: sign_out, name: Sign-out, contract: sign-out-document }
