schema_version: 1
module: configuration
version: 1
title: Configuration
description: Sets up a product, or changes one that exists, without changing code.
case_types:
  - key: general
    name: General
    entry_stage: specify
    claim_policy: { requires: [], on_unverified: record }
  - key: product-change
    name: Product change
    description: Settings of an existing product change, in one template or several.
    entry_stage: specify
    claim_policy: { requires: [state_readback], on_unverified: warn }
  - key: new-product
    name: New product
    description: A whole product is set up from its specification.
    entry_stage: specify
    claim_policy: { requires: [state_readback, test_run], on_unverified: block }
stages:
  - key: specify
    name: Specify
    customer_wording: We are pinning down what should change
    expected_minutes: 30
    agent: configuration
    produces: [input]
    gates: []
    next: [plan]
  - key: plan
    name: Plan
    customer_wording: We are planning the change
    expected_minutes: 45
    agent: configuration
    consumes: [input]
    produces: [obligations]
    gates: [change_review]
    next: [apply, specify]
  - key: apply
    name: Apply
    customer_wording: We are making the change
    expected_minutes: 30
    agent: configuration
    consumes: [input, obligations]
    produces: []
    gates: []
    next: [verify, plan]
  - key: verify
    name: Verify
    customer_wording: We are checking that it worked
    expected_minutes: 20
    agent: configuration
    produces: []
    gates: []
    next: [sign_out, plan]
  - key: sign_out
    name: Sign out
    customer_wording: We are finishing up
    expected_minutes: 10
    agent: configuration
    produces: [sign_out]
    gates: []
    next: []
agents:
  - key: configuration
    name: Configuration agent
    purpose: Turns a request into product settings, and proves them.
gates:
  - { key: change_review, name: Change review, role: approver, papers: [input] }
papers:
  - { key: input, name: Specification, contract: configuration-input }
  - { key: obligations, name: Obligations, contract: execution-obligations }
  - { key: sign_out, name: Sign-out, contract: sign-out-document }
