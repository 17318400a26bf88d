package hpcbudget.core.metering.instance;

import hpcbudget.core.cluster.NodeInstance;

/** Where one cluster's instances are read. */
public record InstancePorts(InstanceRules rules, InstanceSource ec2, NodeInstance.Source headNode) {}
